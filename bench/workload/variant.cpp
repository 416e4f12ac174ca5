#include "bench/workload/variant.hpp"

#include <tuple>

namespace puzzlebench::bench {

std::string Variant::label() const {
  if (contender) return *contender;
  if (added_backend) return *added_backend;
  return backend_names[backend] + std::string(is_other_build ? other_build_mark : "");
}

bool Variant::operator==(const Variant& other) const {
  const auto settings = [](const Variant& one) {
    return std::tie(one.threads, one.timing, one.algorithm, one.instruction_set, one.setting,
                    one.device, one.tuning);
  };
  return settings(*this) == settings(other) && label() == other.label();
}

Variant Variant::with_label(std::string_view label) {
  for (const Backend backend : all_backends) {
    for (const bool is_other_build : {false, true}) {
      Variant variant{.backend = backend, .is_other_build = is_other_build};
      if (variant.label() == to_lower(label)) return variant;
    }
  }
  return {.contender = std::string(label)};
}

}  // namespace puzzlebench::bench
