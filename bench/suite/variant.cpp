#include "bench/suite/variant.hpp"

namespace puzzlebench::bench {

std::string Variant::label() const {
  if (contender) return *contender;
  return backend_names[backend] + std::string(is_other_build ? other_build_mark : "");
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
