#include "bench/workloads/zuma.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bench/workloads/numbers.hpp"
#include "cpu/zuma/formats.hpp"
#include "cpu/zuma/generate.hpp"
#include "cpu/zuma/solve.hpp"

namespace puzzlebench::bench {
namespace {

std::vector<zuma::Puzzle> puzzles_of(const Case& spec) {
  const zuma::Rules rules = zuma::rules_names.parse(spec.option("rules").value_or("cascade"));
  std::vector<zuma::Puzzle> puzzles;
  for (const auto& path : spec.input_files())
    std::ranges::copy(read_puzzles(TextFile::read(path, zuma::max_file_bytes), rules),
                      std::back_inserter(puzzles));
  if (spec.input) return puzzles;
  if (!spec.option("length"))
    throw InputError("give an input, or the option length for generated puzzles");
  const zuma::Recipe recipe{static_cast<int>(spec.count("length", 2, 2, zuma::max_row)),
                            static_cast<int>(spec.count("hand", 5, 1, zuma::max_hand)),
                            static_cast<int>(spec.count("colours", 5, 1, zuma::max_colours)),
                            rules};
  constexpr std::uint64_t most_generated = 1'000'000;
  for (std::uint64_t i = 0, count = spec.count("count", 1, 1, most_generated); i < count; ++i)
    puzzles.push_back(random_puzzle(recipe, spec.seed(), i));
  return puzzles;
}

class ZumaTrial final : public TrialOf<std::vector<zuma::Solution>> {
 public:
  ZumaTrial(const Case& spec, const Variant& variant)
      : puzzles_(puzzles_of(spec)),
        expected_(expected_numbers(spec, puzzles_.size())),
        backend_(variant.backend) {}

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    std::vector<Question> questions{{spec.command_with({"rules"}), ""}};
    for (const zuma::Puzzle& puzzle : puzzles_)
      questions[0].input += puzzle.row() + ',' + puzzle.hand() + '\n';
    if (spec.is_passed_as_given())
      questions.resize(spec.input_files().size(), {questions[0].arguments, ""});
    return {questions, [this](const std::vector<TextFile>& outputs) {
              std::vector<zuma::Claim> claims;
              for (const TextFile& output : outputs)
                std::ranges::move(zuma::read_claims(output), std::back_inserter(claims));
              check_answer_count(outputs.back(), claims.size(), puzzles_.size());
              return outcome_of(claims);
            }};
  }

 protected:
  [[nodiscard]] std::vector<zuma::Solution> result(const Control& control) const override {
    return zuma::solve(puzzles_, {backend_}, control);
  }

  [[nodiscard]] Outcome verify(const std::vector<zuma::Solution>& solutions) const override {
    std::vector<zuma::Claim> claims(solutions.size());
    for (std::size_t i = 0; i < solutions.size(); ++i) {
      claims[i].insertions = solutions[i].insertions();
      if (const auto& steps = solutions[i].steps) claims[i].moves = insertions_of(*steps);
    }
    return outcome_of(claims);
  }

 private:
  [[nodiscard]] Outcome outcome_of(const std::vector<zuma::Claim>& claims) const {
    Numbers insertions(claims.size());
    std::ranges::transform(claims, insertions.begin(), &zuma::Claim::insertions);
    Outcome outcome = outcome_of_numbers(insertions, expected_, "puzzle");
    if (!expected_ && std::ranges::all_of(
                          claims, [](const zuma::Claim& claim) { return claim.moves.has_value(); }))
      outcome.verified_by = VerifiedBy::replay;
    for (std::size_t i = 0; i < puzzles_.size(); ++i) {
      if (const auto fault = fault_in_moves(puzzles_[i], claims[i]))
        outcome.fault = fmt::format("puzzle {}: {}", i + 1, *fault);
    }
    outcome.work = puzzles_.size();
    return outcome;
  }

  std::vector<zuma::Puzzle> puzzles_;
  std::optional<Numbers> expected_;
  Backend backend_;
};

}  // namespace

Workload zuma_solve() {
  return {.game = "zuma",
          .name = "solve",
          .work_unit = "puzzles",
          .options = {"rules", "length", "hand", "colours", "count", "seed"},
          .algorithms = {},
          .load = load_trial<ZumaTrial>,
          .speaks_text = true,
          .size_option = "length",
          .generator_options = {"length", "hand", "colours", "count", "seed"}};
}

}  // namespace puzzlebench::bench
