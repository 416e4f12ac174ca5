#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "bench/report/figures.hpp"
#include "bench/report/report.hpp"

namespace puzzlebench::bench::detail {

/// A row with a timing, as a report shows it.
struct ShownRow {
  const Row* row = nullptr;
  std::string prefix;  ///< Its run's name and a colon, where there are several runs.
  std::string label;   ///< The prefix, the back end and its threads.
  std::size_t colour = 0;
  Figures figures;
};

using ShownRows = std::vector<ShownRow>;

/// The rows that share each `key(row)`, in order of first appearance. An empty key has no group.
template <class Key>
[[nodiscard]] std::vector<std::pair<std::string, ShownRows>> grouped(const ShownRows& rows,
                                                                     Key key) {
  std::vector<std::pair<std::string, ShownRows>> groups;
  for (const ShownRow& shown : rows) {
    const std::string name = key(shown);
    if (name.empty()) continue;
    auto group = std::ranges::find(groups, name, &std::pair<std::string, ShownRows>::first);
    if (group == groups.end()) group = groups.insert(group, {name, {}});
    group->second.push_back(shown);
  }
  return groups;
}

[[nodiscard]] inline std::string case_of(const ShownRow& shown) { return shown.row->case_name; }

}  // namespace puzzlebench::bench::detail
