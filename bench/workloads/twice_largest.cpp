#include "bench/workloads/twice_largest.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/workloads/numbers.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/twice_largest/answer.hpp"
#include "cpu/twice_largest/generate.hpp"
#include "cpu/twice_largest/read_values.hpp"
#include "cpu/twice_largest/solve.hpp"

namespace puzzlebench::bench {
namespace {

/// The lists are held in memory, so that the timed call is the reduction alone.
class TwiceLargestTrial final : public TrialOf<Numbers> {
 public:
  TwiceLargestTrial(const Case& spec, const Variant& variant)
      : backend_(variant.backend), seed_(spec.seed()) {
    for (const auto& path : spec.input_files()) {
      TextStream text(path);
      Numbers& list = lists_.emplace_back();
      twice_largest::read_values(
          text, [&](auto values) { list.insert(list.end(), values.begin(), values.end()); });
      static_cast<void>(
          twice_largest::solve(list, Backend::reference));  // Throws if the list is bad.
    }
    if (!spec.input) {
      if (!spec.option("count"))
        throw InputError("give an input, or the option count for a generated list");
      to_generate_ = spec.count("count", 1, 1, std::uint64_t{1} << 40U);
      lists_.emplace_back();
    }
    expected_ = expected_numbers(spec, lists_.size());
  }

  void set_up(const Control& control) override {
    if (to_generate_ == 0) return;
    control.check_memory(static_cast<double>(to_generate_) * sizeof(std::int64_t),
                         "the list needs");
    const twice_largest::RandomList list(to_generate_, seed_);
    lists_[0].reserve(to_generate_);
    for (std::uint64_t i = 0; i < to_generate_; ++i) lists_[0].push_back(list[i]);
  }

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    std::vector<Question> questions(lists_.size(), {spec.command_with({}), ""});
    for (std::size_t i = 0; i < lists_.size(); ++i)
      questions[i].input = fmt::format("{}\n", fmt::join(lists_[i], "\n"));
    if (to_generate_ > 0) {
      constexpr double bytes_per_line = 2 * 21;  // A string doubles as it grows.
      Control limits;
      limits.memory_limit = available_memory();
      limits.check_memory(static_cast<double>(to_generate_) * bytes_per_line,
                          "the list's text needs");
      const twice_largest::RandomList list(to_generate_, seed_);
      questions[0].input.clear();
      for (std::uint64_t i = 0; i < to_generate_; ++i)
        questions[0].input += std::to_string(list[i]) + '\n';
    }
    return {questions, [this](const std::vector<TextFile>& outputs) {
              Numbers indices(outputs.size());
              std::ranges::transform(outputs, indices.begin(), twice_largest::read_index);
              return outcome_of_numbers(indices, expected_, "list");
            }};
  }

 protected:
  [[nodiscard]] Numbers result(const Control& control) const override {
    Numbers indices;
    indices.reserve(lists_.size());
    for (const Numbers& list : lists_)
      indices.push_back(twice_largest::solve(list, backend_, control));
    return indices;
  }

  [[nodiscard]] Outcome verify(const Numbers& indices) const override {
    Outcome outcome = outcome_of_numbers(indices, expected_, "list");
    for (const Numbers& list : lists_) outcome.work += list.size();
    return outcome;
  }

 private:
  Backend backend_;
  std::uint64_t seed_;
  std::uint64_t to_generate_ = 0;
  std::vector<Numbers> lists_;
  std::optional<Numbers> expected_;
};

}  // namespace

Workload twice_largest_solve() {
  return {.game = "twice-largest",
          .name = "solve",
          .work_unit = "values",
          .options = {"count", "seed"},
          .algorithms = {},
          .load = load_trial<TwiceLargestTrial>,
          .speaks_text = true,
          .size_option = "count",
          .generator_options = {"count", "seed"}};
}

}  // namespace puzzlebench::bench
