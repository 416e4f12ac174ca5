#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "bench/workloads/workload.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

void check_options(const Workload& workload, const Case& spec) {
  for (const auto& [key, values] : spec.options) {
    if (key == "algorithm" || std::ranges::count(workload.options, key) > 0) continue;
    throw InputError(fmt::format("unknown option {}; choose from algorithm, {}", quote(key),
                                 join(workload.options)));
  }
}

}  // namespace

const AddedBackend* Workload::backend_for(const Variant& variant) const {
  const auto found = std::ranges::find_if(
      added_backends, [&](const AddedBackend& added) { return variant.contender == added.name; });
  return found == added_backends.end() ? nullptr : &*found;
}

const Workload& workload_for(const Catalogue& catalogue, const Case& spec) {
  std::vector<std::string> games;
  std::vector<std::string> workloads;
  for (const Workload& workload : catalogue) {
    if (std::ranges::count(games, workload.game) == 0) games.push_back(workload.game);
    if (workload.game != spec.game) continue;
    if (workload.name == spec.workload) {
      check_options(workload, spec);
      return workload;
    }
    workloads.push_back(workload.name);
  }
  if (workloads.empty())
    throw InputError(fmt::format("unknown game {}; choose from {}", quote(spec.game), join(games)));
  throw InputError(fmt::format("unknown workload {}; {} has {}", quote(spec.workload), spec.game,
                               join(workloads)));
}

}  // namespace puzzlebench::bench
