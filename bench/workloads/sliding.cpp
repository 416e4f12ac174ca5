#include "bench/workloads/sliding.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bench/workloads/numbers.hpp"
#include "cpu/common/units.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/verify.hpp"

namespace puzzlebench::bench {
namespace {

/// The boards that the option `pick` names, counting from 1, or else all.
std::vector<sliding::Board> picked(const Case& spec, std::vector<sliding::Board> boards) {
  if (!spec.options.contains("pick")) return boards;
  std::vector<sliding::Board> chosen;
  for (const std::string& number : spec.options.at("pick"))
    chosen.push_back(boards[parse_count(number, "pick", 1, boards.size()) - 1]);
  return chosen;
}

std::optional<sliding::Shape> shape_in(const Case& spec) {
  const auto size = spec.option("size");
  return size ? std::optional(sliding::parse_shape(*size)) : std::nullopt;
}

std::vector<sliding::Board> sliding_boards_of(const Case& spec, sliding::Goal goal) {
  const auto shape = shape_in(spec);
  std::vector<sliding::Board> boards;
  for (const auto& path : spec.input_files())
    std::ranges::copy(read_boards(TextFile::read(path, sliding::max_file_bytes), shape),
                      std::back_inserter(boards));
  if (spec.input) return picked(spec, boards);
  if (!shape) throw InputError("give an input, or the option size for generated boards");
  const auto walk = spec.option("walk") ? std::optional(spec.count("walk", 0, 0, sliding::max_walk))
                                        : std::nullopt;
  constexpr std::uint64_t most_generated = 1'000'000;
  for (std::uint64_t i = 0, count = spec.count("count", 1, 1, most_generated); i < count; ++i)
    boards.push_back(random_board(*shape, goal, walk, spec.seed(), i));
  return picked(spec, boards);
}

class SlidingTrial final : public TrialOf<std::vector<sliding::Solution>> {
 public:
  SlidingTrial(const Case& spec, const Variant& variant)
      : options_{sliding::goal_names.parse(spec.option("goal").value_or("blank-last")),
                 variant.backend, sliding::algorithm_names.parse(variant.algorithm)},
        boards_(sliding_boards_of(spec, options_.goal)),
        expected_(expected_numbers(spec, boards_.size())) {
    // Where the case asks for any solution, a contender too need not find the shortest.
    if (variant.contender)
      options_.algorithm =
          sliding::algorithm_names.parse(spec.option("algorithm").value_or("auto"));
  }

  void set_up(const Control& control) override {
    if (options_.backend == Backend::cpu) get_tables_for(boards_, options_, *tables_, control);
    options_.may_get_tables = false;
  }

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    std::vector<Question> questions;
    std::vector<std::vector<sliding::Board>> batches;
    if (spec.is_passed_as_given()) {
      for (const auto& path : spec.input_files()) {
        questions.push_back({spec.command_with({"goal", "size"}), ""});
        batches.push_back(
            read_boards(TextFile::read(path, sliding::max_file_bytes), shape_in(spec)));
      }
    } else {
      questions.push_back({spec.command_with({"goal"}), ""});
      for (const sliding::Board& board : boards_) questions[0].input += write_board(board);
      batches = {boards_};
    }
    return {questions, [this, batches](const std::vector<TextFile>& outputs) {
              std::vector<sliding::Answer> answers;
              for (std::size_t i = 0; i < outputs.size(); ++i)
                std::ranges::move(read_answers(outputs[i], batches[i]),
                                  std::back_inserter(answers));
              return outcome_of(answers);
            }};
  }

 protected:
  [[nodiscard]] std::vector<sliding::Solution> result(const Control& control) const override {
    return sliding::solve(boards_, options_, *tables_, control);
  }

  [[nodiscard]] Outcome verify(const std::vector<sliding::Solution>& solutions) const override {
    std::vector<sliding::Answer> answers(solutions.size());
    for (std::size_t i = 0; i < solutions.size(); ++i) {
      answers[i].solvable = solutions[i].moves.has_value();
      answers[i].moves = solutions[i].moves.value_or("");
    }
    Outcome outcome = outcome_of(answers);
    for (const sliding::Solution& solution : solutions) {
      outcome.work += solution.nodes;
      outcome.algorithm = sliding::algorithm_names[solution.algorithm];
    }
    return outcome;
  }

 private:
  [[nodiscard]] Outcome outcome_of(const std::vector<sliding::Answer>& answers) const {
    Numbers lengths;
    lengths.reserve(answers.size());
    for (const sliding::Answer& answer : answers)
      lengths.push_back(answer.solvable ? static_cast<std::int64_t>(length_of(answer)) : -1);
    const bool is_exact = options_.algorithm != sliding::Algorithm::fast;
    Outcome outcome = outcome_of_numbers(lengths, is_exact ? expected_ : std::nullopt, "board");
    if (!is_exact) outcome.digest.clear();
    if (outcome.verified_by == VerifiedBy::none) outcome.verified_by = VerifiedBy::replay;
    for (std::size_t i = 0; i < boards_.size(); ++i) {
      if (const auto fault = fault_in(boards_[i], options_.goal, answers[i]))
        outcome.fault = fmt::format("board {}: {}", i + 1, *fault);
    }
    return outcome;
  }

  sliding::SolveOptions options_;
  std::vector<sliding::Board> boards_;
  std::optional<std::vector<std::int64_t>> expected_;
  /// Only `set_up` adds to them.
  std::unique_ptr<sliding::Tables> tables_ =
      std::make_unique<sliding::Tables>(sliding::TableCache::usual());
};

}  // namespace

Workload sliding_solve() {
  return {.game = "sliding",
          .name = "solve",
          .work_unit = "nodes",
          .options = {"goal", "size", "walk", "count", "seed", "pick"},
          .algorithms = {"conflicts", "patterns", "fast"},
          .load = load_trial<SlidingTrial>,
          .speaks_text = true,
          .size_option = "size",
          .generator_options = {"size", "walk", "count", "seed"}};
}

}  // namespace puzzlebench::bench
