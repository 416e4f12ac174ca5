#include "bench/workloads/brainvita.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "bench/digest.hpp"
#include "bench/workloads/brainvita_puzzle.hpp"
#include "cpu/brainvita/enumerate.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench {
namespace {

using brainvita::Enumeration;
using brainvita::Level;
using brainvita::Table;

class EnumerateTrial final : public TrialOf<Enumeration> {
 public:
  EnumerateTrial(const Case& spec, const Variant& variant)
      : puzzle_(puzzle_of(spec)),
        options_{variant.backend, brainvita::algorithm_names.parse(variant.algorithm),
                 std::nullopt} {
    if (const auto limit = spec.option("max-blanks")) {
      options_.max_blanks =
          static_cast<int>(parse_count(*limit, "max-blanks", 0, brainvita::max_cells));
    }
    read_expected(spec);
  }

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    return {{question_about(spec, puzzle_, {"max-blanks"})},
            [this](const std::vector<TextFile>& outputs) {
              Outcome outcome = verify({brainvita::read_table(outputs[0])});
              outcome.algorithm.clear();
              return outcome;
            }};
  }

  [[nodiscard]] bool suits_a_gpu() const override { return true; }

 protected:
  [[nodiscard]] Enumeration result(const Control& control) const override {
    return enumerate(puzzle_, options_, control);
  }

  [[nodiscard]] Outcome verify(const Enumeration& found) const override {
    const bool has_expected = expected_table_ || !expected_counts_.empty();
    return {.answer = std::to_string(answer_of(found.table)),
            .digest = digest_of(to_csv(found.table)),
            .verified_by = has_expected ? VerifiedBy::expected : VerifiedBy::none,
            .fault = fault_in(found.table),
            .algorithm = brainvita::algorithm_names[found.algorithm],
            .work = unique_positions(found.table)};
  }

 private:
  /// `expected` is a CSV file of the table, the answer, or a list of each level's `unique`.
  void read_expected(const Case& spec) {
    if (spec.expects_a_file()) {
      Table table =
          brainvita::read_table(TextFile::read(spec.expected_file(), brainvita::max_table_bytes));
      std::erase_if(table, [&](const Level& level) {
        return level.blanks > options_.max_blanks.value_or(level.blanks);
      });
      expected_table_ = table;
      return;
    }
    for (const std::string& count : spec.expected) {
      expected_counts_.push_back(
          parse_count(count, "expected", 0, std::numeric_limits<std::uint64_t>::max()));
    }
  }

  /// The unique positions with `max-blanks` blanks if that is given, and otherwise all of them.
  [[nodiscard]] std::uint64_t answer_of(const Table& table) const {
    if (!options_.max_blanks) return unique_positions(table);
    return !table.empty() && table.back().blanks == *options_.max_blanks ? table.back().unique : 0;
  }

  [[nodiscard]] std::optional<std::string> fault_in(const Table& table) const {
    if (expected_table_) return first_difference(table, *expected_table_);
    if (expected_counts_.empty()) return std::nullopt;
    if (expected_counts_.size() == 1) {
      if (answer_of(table) == expected_counts_[0]) return std::nullopt;
      return fmt::format("answered {}, expected {}", answer_of(table), expected_counts_[0]);
    }
    if (table.size() != expected_counts_.size()) {
      return fmt::format("found {} levels, expected {}", table.size(), expected_counts_.size());
    }
    const auto [level, count] = std::ranges::mismatch(table, expected_counts_, {}, &Level::unique);
    if (level == table.end()) return std::nullopt;
    return fmt::format("found {} unique positions with {} blanks, expected {}", level->unique,
                       level->blanks, *count);
  }

  brainvita::Puzzle puzzle_;
  brainvita::EnumerateOptions options_;
  std::optional<Table> expected_table_;
  std::vector<std::uint64_t> expected_counts_;
};

}  // namespace

Workload brainvita_enumerate() {
  return {.game = "brainvita",
          .name = "enumerate",
          .work_unit = "positions",
          .options = {"board", "lattice", "hole", "finish", "max-blanks", "cells", "seed"},
          .algorithms = {"frontier", "dense"},
          .load = load_trial<EnumerateTrial>,
          .speaks_text = true,
          .size_option = "max-blanks",
          .generator_options = {"cells", "seed"}};
}

}  // namespace puzzlebench::bench
