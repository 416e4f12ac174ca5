#include <algorithm>

#include <fmt/format.h>

#include "bench/digest.hpp"
#include "bench/workloads/brainvita.hpp"
#include "bench/workloads/brainvita_puzzle.hpp"
#include "cpu/brainvita/verify.hpp"

namespace puzzlebench::bench {
namespace {

/// The answer is `figures`, and a case may expect as many of the first of them as it likes.
Outcome outcome_of_figures(const std::vector<std::string>& figures,
                           const std::vector<std::string>& expected) {
  Outcome outcome;
  outcome.answer = join(figures, " ");
  outcome.digest = digest_of(outcome.answer);
  outcome.work = 1;
  if (expected.empty()) return outcome;
  outcome.verified_by = VerifiedBy::expected;
  if (!(outcome.answer + ' ').starts_with(join(expected, " ") + ' '))
    outcome.fault = fmt::format("answered {}, expected {}", outcome.answer, join(expected, " "));
  return outcome;
}

class CountTrial final : public TrialOf<brainvita::Totals> {
 public:
  CountTrial(const Case& spec, const Variant& variant)
      : puzzle_(puzzle_of(spec)),
        options_{variant.backend, brainvita::algorithm_names.parse(variant.algorithm)},
        with_games_(!spec.option("only")),
        expected_(spec.expected) {
    if (spec.option("only").value_or("solutions") != "solutions")
      throw InputError("the option only can be solutions, and nothing else");
  }

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    return {{question_about(spec, puzzle_, {"only"})},
            [this](const std::vector<TextFile>& outputs) {
              return outcome_of(brainvita::read_totals(outputs[0]));
            }};
  }

 protected:
  [[nodiscard]] brainvita::Totals result(const Control& control) const override {
    return count(puzzle_, with_games_, options_, control);
  }

  [[nodiscard]] Outcome verify(const brainvita::Totals& totals) const override {
    Outcome outcome = outcome_of(totals);
    outcome.algorithm = brainvita::algorithm_names[totals.algorithm];
    return outcome;
  }

 private:
  [[nodiscard]] Outcome outcome_of(const brainvita::Totals& totals) const {
    std::vector<std::string> figures{totals.solutions, std::to_string(totals.fewest_pegs)};
    if (with_games_) figures.insert(figures.begin() + 1, totals.games.value_or("none"));
    return outcome_of_figures(figures, expected_);
  }

  brainvita::Puzzle puzzle_;
  brainvita::SolutionOptions options_;
  bool with_games_;
  std::vector<std::string> expected_;
};

class PegSolveTrial final : public TrialOf<brainvita::Game> {
 public:
  PegSolveTrial(const Case& spec, const Variant& variant)
      : puzzle_(puzzle_of(spec)),
        options_{variant.backend, brainvita::algorithm_names.parse(variant.algorithm),
                 spec.flag("fewest-moves")},
        expected_(spec.expected) {}

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    return {{question_about(spec, puzzle_, {"fewest-moves"})},
            [this](const std::vector<TextFile>& outputs) {
              const std::vector<brainvita::Answer> answers = brainvita::read_answers(outputs[0]);
              check_answer_count(outputs[0], answers.size(), 1);
              return outcome_of(answers[0]);
            }};
  }

 protected:
  [[nodiscard]] brainvita::Game result(const Control& control) const override {
    return brainvita::solve(puzzle_, options_, control);
  }
  [[nodiscard]] Outcome verify(const brainvita::Game& game) const override {
    return outcome_of(answer_of(puzzle_.board, game));
  }

 private:
  [[nodiscard]] Outcome outcome_of(const brainvita::Answer& answer) const {
    const brainvita::Replay found = replay(puzzle_, answer);
    std::vector<std::string> figures{std::to_string(found.pegs_left)};
    if (answer.solvable && options_.fewest_moves) figures.push_back(std::to_string(found.moves));
    if (!answer.solvable) figures.emplace_back("unsolvable");
    Outcome outcome = outcome_of_figures(figures, expected_);
    if (expected_.empty() && answer.solvable) outcome.verified_by = VerifiedBy::replay;
    if (found.fault) outcome.fault = found.fault;
    return outcome;
  }

  brainvita::Puzzle puzzle_;
  brainvita::SolveOptions options_;
  std::vector<std::string> expected_;
};

Workload with_own_option(Workload workload, const char* name, const char* option) {
  workload.name = name;
  workload.work_unit = "puzzles";
  std::ranges::replace(workload.options, "max-blanks", option);
  workload.size_option = "cells";
  return workload;
}

}  // namespace

Workload brainvita_count() {
  Workload workload = with_own_option(brainvita_enumerate(), "count", "only");
  workload.load = load_trial<CountTrial>;
  return workload;
}

Workload brainvita_solve() {
  Workload workload = with_own_option(brainvita_enumerate(), "solve", "fewest-moves");
  workload.load = load_trial<PegSolveTrial>;
  return workload;
}

}  // namespace puzzlebench::bench
