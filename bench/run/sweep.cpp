#include "bench/run/sweep.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <fmt/format.h>

namespace puzzlebench::bench {
namespace {

/// A value's place on an axis: the number itself, or the cells of `HxW` and `HxWxC`.
std::optional<double> place_of(const std::string& value) {
  const std::string lower = to_lower(value);
  std::vector<std::string_view> sides = split(lower, 'x');
  sides.resize(std::min<std::size_t>(sides.size(), 2));
  double size = 1;
  for (const std::string_view side : sides) size *= to_real(side).value_or(0);
  return size > 0 ? std::optional(size) : std::nullopt;
}

/// The option that `key` means for this case, if it has one.
std::optional<std::string> option_for(const Case& spec, const std::string& key,
                                      const Workload& workload) {
  std::string option = key == sizes_key ? workload.size_option.value_or("") : key;
  const bool has_fixed_input = spec.input || spec.missing;
  if (has_fixed_input && std::ranges::count(workload.generator_options, option) > 0)
    return std::nullopt;
  if (option != "algorithm" && std::ranges::count(workload.options, option) == 0)
    return std::nullopt;
  return option;
}

Case with_value(Case spec, const std::string& option, const std::string& value) {
  const std::string family =
      spec.series.empty() || spec.name.find('=') != std::string::npos ? spec.name : spec.series;
  spec.name = fmt::format("{}/{}={}", family, option, value);
  spec.series = fmt::format("{} by {}", family, option);
  spec.size = place_of(value);
  spec.options[option] = {value};
  spec.expected.clear();
  spec.one_thread_s.clear();
  spec.target_s.reset();
  spec.target_source = spec.problem = spec.note = "";
  if (spec.dataset == Dataset::stand_in) spec.dataset = Dataset::generated;
  return spec;
}

}  // namespace

void apply_sweep(Suite& suite, const std::string& sweep, const Catalogue& catalogue) {
  const std::size_t equals = sweep.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("the sweep {} must read like count=10,100,1000", quote(sweep)));
  std::string key = to_lower(trim(sweep.substr(0, equals)));
  std::ranges::replace(key, '_', '-');
  const std::string values = sweep.substr(equals + 1);

  std::vector<Suite::Entry> swept;
  std::set<std::string> digests;
  for (const auto& [spec, place] : suite.entries) {
    const auto option = option_for(spec, key, workload_for(catalogue, spec));
    if (!option) continue;
    for (const std::string_view value : split(values, ',')) {
      Case one = with_value(spec, *option, std::string(trim(value)));
      // The cases of a series often differ in nothing but what is swept.
      if (!digests.insert(one.digest()).second) continue;
      const auto is_namesake = [&](const Suite::Entry& other) {
        return other.spec.name == one.name;
      };
      if (std::ranges::any_of(swept, is_namesake)) {
        one = spec;
        one.series.clear();
        one = with_value(one, *option, std::string(trim(value)));
      }
      swept.push_back({std::move(one), place});
    }
  }
  if (swept.empty())
    throw InputError(
        fmt::format("none of the cases can be swept by {}; one with an input file has a fixed size",
                    quote(key)));
  suite.entries = std::move(swept);
}

}  // namespace puzzlebench::bench
