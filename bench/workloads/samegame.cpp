#include "bench/workloads/samegame.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bench/digest.hpp"
#include "cpu/common/units.hpp"
#include "cpu/samegame/formats.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "cpu/samegame/solve.hpp"
#include "cpu/samegame/verify.hpp"

namespace puzzlebench::bench {
namespace {

using samegame::Solution;

constexpr std::uint64_t most_boards = 10'000;

/// The boards of the input, or else generated ones.
std::vector<samegame::Board> boards_of(const Case& spec) {
  const auto named_rules = spec.option("rules");
  const auto rules =
      named_rules ? std::optional(samegame::rules_names.parse(*named_rules)) : std::nullopt;
  const auto form = samegame::input_form_names.parse(spec.option("input").value_or("auto"));
  std::vector<samegame::Board> boards;
  for (const auto& path : spec.input_files())
    boards.push_back(read_board(TextFile::read(path, samegame::max_file_bytes), form, rules));
  if (spec.input) return boards;

  const auto named_size = spec.option("size");
  if (!named_size) throw InputError("give an input, or the option size for a generated board");
  const samegame::Size size = samegame::parse_size(*named_size);
  const std::uint64_t count = spec.count("boards", 1, 1, most_boards);
  for (std::uint64_t i = 0; i < count; ++i) {
    boards.push_back(random_board(size.height, size.width, size.colours,
                                  rules.value_or(samegame::Rules::gravity), spec.seed() + i));
  }
  return boards;
}

/// The highest colour, which is what a header must allow for.
int colours_on(const samegame::Board& board) {
  const samegame::ColourCounts counts = board.colour_counts();
  int colours = samegame::max_colours;
  while (colours > 1 && counts[colours] == 0) --colours;
  return colours;
}

class SameGameTrial final : public TrialOf<std::vector<Solution>> {
 public:
  SameGameTrial(const Case& spec, const Variant& variant)
      : boards_(boards_of(spec)), may_vary_(variant.contender) {
    options_.backend = variant.backend;
    options_.algorithm = samegame::algorithm_names.parse(variant.algorithm);
    options_.objective =
        samegame::objective_names.parse(spec.option("objective").value_or("score"));
    options_.seed = spec.seed();
    if (const auto seconds = spec.option("time-limit"))
      options_.seconds = parse_seconds(*seconds, "time-limit");
    if (const auto work = spec.option("work"))
      options_.work = parse_count(*work, "work", 1, samegame::max_work);
    if (spec.expected.size() > 1)
      throw InputError("expected must be one number, the total of the answers");
    if (!spec.expected.empty() && !variant.contender) expected_ = spec.expected[0];
    for (const samegame::Board& board : boards_)
      may_vary_ = may_vary_ || is_search(choose_algorithm(board, options_), options_);
  }

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    std::vector<Question> questions;
    for (const samegame::Board& board : boards_) {
      std::vector<std::string> words =
          spec.command_with({"objective", "time-limit", "work", "seed"});
      words.push_back("--rules=" + samegame::rules_names[board.rules()]);
      words.push_back("--input=" + (spec.is_passed_as_given()
                                        ? spec.option("input").value_or("auto")
                                        : "header"));
      questions.push_back({words, write_board(board, colours_on(board))});
    }
    return {questions, [this](const std::vector<TextFile>& outputs) {
              std::vector<samegame::Answer> answers(outputs.size());
              std::ranges::transform(outputs, answers.begin(), samegame::read_answer);
              return outcome_of(answers);
            }};
  }

  /// A device has only a search of its own, whose score no case can expect.
  [[nodiscard]] bool suits_a_gpu() const override {
    return options_.algorithm == samegame::Algorithm::automatic &&
           (options_.seconds || options_.work) && !expected_ &&
           std::ranges::all_of(boards_, samegame::fits_device);
  }

 protected:
  [[nodiscard]] std::vector<Solution> result(const Control& control) const override {
    std::vector<Solution> solutions;
    solutions.reserve(boards_.size());
    for (const samegame::Board& board : boards_)
      solutions.push_back(samegame::solve(board, options_, control));
    return solutions;
  }

  [[nodiscard]] Outcome verify(const std::vector<Solution>& solutions) const override {
    std::vector<samegame::Answer> answers;
    answers.reserve(solutions.size());
    for (const Solution& solution : solutions)
      answers.push_back({solution.game.moves, solution.game.score, solution.game.cells_left});
    Outcome outcome = outcome_of(answers);
    for (const Solution& solution : solutions) {
      outcome.work += solution.moves_tried;
      outcome.algorithm = samegame::algorithm_names[solution.algorithm];
    }
    return outcome;
  }

 private:
  [[nodiscard]] Outcome outcome_of(const std::vector<samegame::Answer>& answers) const {
    Outcome outcome;
    outcome.verified_by = expected_ ? VerifiedBy::expected : VerifiedBy::replay;
    const bool wants_score = options_.objective == samegame::Objective::score;
    std::int64_t total = 0;
    std::string moves;
    for (std::size_t i = 0; i < boards_.size(); ++i) {
      const samegame::Replay found =
          replay(boards_[i], answers[i].moves, answers[i].score, answers[i].cells_left);
      if (found.fault) outcome.fault = fmt::format("board {}: {}", i + 1, *found.fault);
      total += wants_score ? found.score : found.cells_left;
      moves += write_moves(answers[i].moves);
    }
    outcome.answer = std::to_string(total);
    outcome.score = static_cast<double>(wants_score ? total : -total);
    outcome.uses_its_time = options_.seconds.has_value();
    if (!may_vary_) outcome.digest = digest_of(moves);
    if (!outcome.fault && expected_ && outcome.answer != *expected_)
      outcome.fault = fmt::format("answered {}, expected {}", total, *expected_);
    return outcome;
  }

  std::vector<samegame::Board> boards_;
  samegame::SolveOptions options_;
  std::optional<std::string> expected_;
  bool may_vary_;  ///< A search, like a contender, may play any legal game.
};

class RolloutsTrial final : public TrialOf<samegame::RolloutTotals> {
 public:
  RolloutsTrial(const Case& spec, const Variant& variant)
      : boards_(boards_of(spec)),
        expected_(spec.expected),
        backend_(variant.backend),
        seed_(spec.seed()),
        count_(spec.count("count", 10000, 1, samegame::max_rollouts)) {
    if (boards_.size() != 1 || expected_.size() > 1)
      throw InputError("rollouts take one board, and expect one checksum");
  }

  [[nodiscard]] bool suits_a_gpu() const override { return fits_device(boards_[0]); }

 protected:
  [[nodiscard]] samegame::RolloutTotals result(const Control& control) const override {
    return rollouts(boards_[0], count_, seed_, backend_, control);
  }

  [[nodiscard]] Outcome verify(const samegame::RolloutTotals& totals) const override {
    Outcome outcome;
    outcome.answer = fmt::format("{:016x}", totals.checksum);
    outcome.digest =
        digest_of(fmt::format("{} {} {}", totals.checksum, totals.best_score, totals.score_sum));
    outcome.work = totals.count;
    if (expected_.empty()) return outcome;
    outcome.verified_by = VerifiedBy::expected;
    if (outcome.answer != expected_[0])
      outcome.fault = fmt::format("answered {}, expected {}", outcome.answer, expected_[0]);
    return outcome;
  }

 private:
  std::vector<samegame::Board> boards_;
  std::vector<std::string> expected_;
  Backend backend_;
  std::uint64_t seed_;
  std::uint64_t count_;
};

}  // namespace

Workload samegame_solve() {
  return {
      .game = "samegame",
      .name = "solve",
      .work_unit = "moves",
      .options = {"rules", "input", "objective", "time-limit", "work", "seed", "size", "boards"},
      .algorithms = {"fast", "beam", "nmcs", "nrpa", "rollouts"},
      .load = load_trial<SameGameTrial>,
      .speaks_text = true,
      .size_option = "size",
      .generator_options = {"size", "boards"}};
}

Workload samegame_rollouts() {
  return {.game = "samegame",
          .name = "rollouts",
          .work_unit = "rollouts",
          .options = {"rules", "input", "count", "seed", "size"},
          .algorithms = {},
          .load = load_trial<RolloutsTrial>,
          .size_option = "count",
          .generator_options = {"size"}};
}

}  // namespace puzzlebench::bench
