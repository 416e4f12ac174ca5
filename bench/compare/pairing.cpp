#include "bench/compare/pairing.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace puzzlebench::bench {
namespace {

std::vector<const Row*> rows_of(const Run& run, const std::string& case_name,
                                const std::string& label) {
  std::vector<const Row*> rows;
  for (const Row& row : run.rows) {
    if (row.case_name == case_name && row.variant.label() == label) rows.push_back(&row);
  }
  return rows;
}

const Row* with_threads_of(const Row& row, const std::vector<const Row*>& rivals) {
  const Row* found = nullptr;
  for (const Row* rival : rivals) {
    if (rival->variant.threads == row.variant.threads &&
        (found == nullptr || rival->algorithm() == row.algorithm()))
      found = rival;
  }
  return found;
}

const Row* nearest_to(const Row& row, const std::vector<const Row*>& rivals) {
  if (const Row* same = with_threads_of(row, rivals); same != nullptr && row.variant.is_threaded())
    return same;
  if (rivals.empty()) return nullptr;
  return std::ranges::max(rivals, {}, [](const Row* rival) { return rival->variant.threads; });
}

/// The label as the run's rows have it. Throws InputError if none does.
std::string label_in(const Run& run, const std::string& word) {
  std::string label = Variant::with_label(word).label();
  const std::vector<std::string> labels = labels_in(run);
  if (std::ranges::count(labels, label) == 0)
    throw InputError(
        fmt::format("the run has no row of {}; it has {}", quote(word), printable(join(labels))));
  return label;
}

/// Adds the wanted rows of A that are in no pair.
template <class Wanted>
void add_lone_rows(std::vector<RowPair>& pairs, const Run& a, Wanted is_wanted) {
  std::set<const Row*> paired;
  for (const RowPair& pair : pairs) paired.insert(pair.a);
  for (const Row& row : a.rows) {
    if (!paired.contains(&row) && is_wanted(row)) pairs.push_back({&row, nullptr});
  }
}

}  // namespace

std::vector<std::string> labels_in(const Run& run) {
  std::vector<std::string> labels;
  for (const Row& row : run.rows) {
    if (std::ranges::count(labels, row.variant.label()) == 0) labels.push_back(row.variant.label());
  }
  return labels;
}

std::vector<RowPair> pair_runs(const Run& a, const Run& b, const std::optional<std::string>& only) {
  const std::string chosen = only ? label_in(b, *only) : "";
  const auto is_wanted = [&](const Row& row) { return !only || row.variant.label() == chosen; };
  std::vector<RowPair> pairs;
  for (const Row& row : b.rows) {
    if (!is_wanted(row)) continue;
    const auto rivals = rows_of(a, row.case_name, row.variant.label());
    // Two machines seldom have the same number of cores.
    const bool has_no_choice =
        rivals.size() == 1 && rows_of(b, row.case_name, row.variant.label()).size() == 1;
    pairs.push_back({has_no_choice ? rivals[0] : with_threads_of(row, rivals), &row});
  }
  add_lone_rows(pairs, a, is_wanted);
  return pairs;
}

std::vector<RowPair> pair_backends(const Run& a, const std::string& label_a, const Run& b,
                                   const std::string& label_b) {
  const std::string first = label_in(a, label_a);
  const std::string second = label_in(b, label_b);
  std::vector<RowPair> pairs;
  for (const Row& row : b.rows) {
    if (row.variant.label() == second)
      pairs.push_back({nearest_to(row, rows_of(a, row.case_name, first)), &row});
  }
  add_lone_rows(pairs, a, [&](const Row& row) {
    return row.variant.label() == first && rows_of(b, row.case_name, second).empty();
  });
  return pairs;
}

std::vector<RowPair> pair_rivals(const Run& run) {
  const bool has_other_build =
      std::ranges::any_of(run.rows, [](const Row& row) { return row.variant.is_other_build; });
  std::vector<RowPair> pairs;
  for (const Row& row : run.rows) {
    const Variant baseline{.backend = row.variant.backend, .is_other_build = has_other_build};
    const Row* rival = nearest_to(row, rows_of(run, row.case_name, baseline.label()));
    const bool is_challenger =
        has_other_build ? row.variant.is(row.variant.backend) : row.variant.contender.has_value();
    if (is_challenger && rival != nullptr) pairs.push_back({rival, &row});
  }
  return pairs;
}

}  // namespace puzzlebench::bench
