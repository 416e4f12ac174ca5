#include "bench/workloads/holmes.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "bench/digest.hpp"
#include "bench/workloads/numbers.hpp"
#include "cpu/holmes/claims.hpp"
#include "cpu/holmes/formats.hpp"
#include "cpu/holmes/generate.hpp"
#include "cpu/holmes/solve.hpp"

namespace puzzlebench::bench {
namespace {

std::vector<holmes::Input> inputs_of(const Case& spec) {
  std::vector<holmes::Input> inputs;
  const holmes::Form form = holmes::form_names.parse(spec.option("input").value_or("auto"));
  for (const auto& path : spec.input_files())
    inputs.push_back(read_games(TextFile::read(path, holmes::max_file_bytes), form));
  return inputs;
}

std::vector<holmes::Game> games_of(const Case& spec) {
  std::vector<holmes::Game> games;
  for (holmes::Input& input : inputs_of(spec))
    std::ranges::move(input.games, std::back_inserter(games));
  if (spec.input) return games;
  if (!spec.option("size"))
    throw InputError("give an input, or the option size for a generated game");
  const std::uint64_t size = spec.count("size", 1, 1, holmes::max_size);
  const auto generate = spec.flag("hard") ? holmes::hard_game : holmes::random_game;
  for (std::uint64_t i = 0, count = spec.count("count", 1, 1, holmes::max_size / size); i < count;
       ++i) {
    games.push_back(generate(static_cast<int>(size), spec.seed(), i));
    games.back().moves.resize(spec.count("moves", size, 0, size));
  }
  return games;
}

/// Each game's two counts, from a list of them or from a file of Code Jam's answers.
std::optional<Numbers> expected_counts(const Case& spec, std::size_t games) {
  if (!spec.expects_a_file()) return expected_numbers(spec, 2 * games);
  const TextFile file = TextFile::read(spec.expected_file(), holmes::max_file_bytes);
  if (to_lower(file.text()).find("case #") == std::string::npos)
    return expected_numbers(spec, 2 * games);
  Numbers counts;
  for (const holmes::Claim& claim : holmes::read_claims(file))
    counts.insert(counts.end(),
                  {claim.enola_mistakes.value_or(-1), claim.sherlock_mistakes.value_or(-1)});
  if (counts.size() != 2 * games)
    throw file.error(fmt::format("there are {} answers for {} games", counts.size() / 2, games));
  return counts;
}

class HolmesTrial final : public TrialOf<std::vector<holmes::Analysis>> {
 public:
  HolmesTrial(const Case& spec, const Variant& variant)
      : games_(games_of(spec)),
        expected_(expected_counts(spec, games_.size())),
        backend_(variant.backend) {}

  [[nodiscard]] Dialogue dialogue(const Case& spec) const override {
    std::vector<holmes::Input> inputs = inputs_of(spec);
    if (!spec.input) {
      for (const holmes::Game& game : games_) inputs.push_back({holmes::Form::comp305, {game}});
    }
    std::vector<Question> questions;
    std::vector<std::pair<holmes::Form, std::size_t>> batches;
    for (const holmes::Input& input : inputs) {
      questions.push_back(
          {{"holmes", "solve", "--input=" + holmes::form_names[input.form]}, write_games(input)});
      batches.emplace_back(input.form, input.games.size());
    }
    return {questions, [this, batches](const std::vector<TextFile>& outputs) {
              return outcome_of(outputs, batches);
            }};
  }

 protected:
  [[nodiscard]] std::vector<holmes::Analysis> result(const Control& control) const override {
    return holmes::solve(games_, {backend_}, control);
  }

  [[nodiscard]] Outcome verify(const std::vector<holmes::Analysis>& analyses) const override {
    Numbers counts;
    std::string moves;
    for (const holmes::Analysis& analysis : analyses) {
      counts.insert(counts.end(), {analysis.enola_mistakes(), analysis.sherlock_mistakes()});
      for (const holmes::Mistake& mistake : analysis.mistakes)
        moves += std::to_string(mistake.number) + ' ';
      moves += analysis.enola_wins ? 'E' : 'S';
    }
    Outcome outcome = outcome_of_numbers(counts, expected_, "count");
    outcome.digest = digest_of(moves);
    for (const holmes::Game& game : games_) outcome.work += game.moves.size();
    return outcome;
  }

 private:
  /// COMP305's form gives a game's total alone, and Code Jam's each player's count.
  [[nodiscard]] Outcome outcome_of(
      const std::vector<TextFile>& outputs,
      const std::vector<std::pair<holmes::Form, std::size_t>>& batches) const {
    Numbers counts;
    Numbers wanted;
    std::size_t game = 0;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const std::vector<holmes::Claim> claims = holmes::read_claims(outputs[i]);
      check_answer_count(outputs[i], claims.size(), batches[i].second);
      for (const holmes::Claim& claim : claims) {
        const Numbers found{claim.enola_mistakes.value_or(-1),
                            claim.sherlock_mistakes.value_or(-1)};
        const Numbers right =
            expected_ ? Numbers{(*expected_)[2 * game], (*expected_)[(2 * game) + 1]} : found;
        ++game;
        if (batches[i].first == holmes::Form::codejam) {
          counts.insert(counts.end(), found.begin(), found.end());
          wanted.insert(wanted.end(), right.begin(), right.end());
        } else {
          counts.push_back(claim.total.value_or(found[0] + found[1]));
          wanted.push_back(right[0] + right[1]);
        }
      }
    }
    return outcome_of_numbers(counts, expected_ ? std::optional(wanted) : std::nullopt, "count");
  }

  std::vector<holmes::Game> games_;
  std::optional<Numbers> expected_;
  Backend backend_;
};

}  // namespace

Workload holmes_solve() {
  return {.game = "holmes",
          .name = "solve",
          .work_unit = "moves",
          .options = {"input", "size", "moves", "hard", "count", "seed"},
          .algorithms = {},
          .load = load_trial<HolmesTrial>,
          .speaks_text = true,
          .size_option = "size",
          .generator_options = {"size", "moves", "hard", "count", "seed"}};
}

}  // namespace puzzlebench::bench
