// Spoils a right answer in one field at a time. The harness must refuse each.
#include <set>

#include <gmock/gmock.h>

#include "bench/games/all.hpp"
#include "bench/workload/description.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "kernels/random.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::bench {
namespace {

/// Changes one value, which in a list or an object is one chosen by `random`.
void spoil(Record& value, Random& random) {
  if (value.is_boolean()) {
    value = !value.get<bool>();
  } else if (value.is_number()) {
    value = value.get<std::int64_t>() + 1;
  } else if (value.is_string()) {
    value = value.get<std::string>() + value.get<std::string>().back();
  } else if (value.is_array()) {
    value.erase(random.below(value.size()));
  }
}

/// Each answer that differs from the JSON `right` in one claim.
std::vector<std::string> spoilt_json(const std::string& right, Random& random) {
  const std::set<std::string> no_claims{"seconds", "setup_seconds", "nodes", "algorithm",
                                        "moves_tried"};
  const Record answer = Record::parse(right);
  std::vector<std::string> spoilt;
  for (const auto& [key, value] : answer.items()) {
    // Not to claim that an answer is optimal is no fault.
    if (no_claims.contains(key) || (key == "optimal" && value == true)) continue;
    Record changed = answer;
    spoil(changed[key], random);
    spoilt.push_back(changed.dump());
  }
  return spoilt;
}

/// The same for each column of a table, in a row chosen by `random`.
std::vector<std::string> spoilt_table(const std::string& right, Random& random) {
  const auto lines = split(trim(right), '\n');
  std::vector<std::string> spoilt;
  for (std::size_t column = 0; column < split(lines[0], ',').size(); ++column) {
    std::vector<std::string> rows(lines.begin(), lines.end());
    std::string& row = rows[1 + random.below(rows.size() - 1)];
    const auto pieces = split(row, ',');
    std::vector<std::string> cells(pieces.begin(), pieces.end());
    cells[column] = std::to_string(std::stoll(cells[column]) + 1);
    row = join(cells, ",");
    spoilt.push_back(join(rows, "\n"));
  }
  return spoilt;
}

Case case_of(const std::string& game, const std::string& workload,
             const Arguments::Values& options) {
  Case spec;
  spec.game = game;
  spec.workload = workload;
  spec.dataset = Dataset::generated;
  spec.options = options;
  return spec;
}

TEST(Judges, RefuseAContendersAnswerThatIsSpoiltInAnyOneField) {
  const Arguments::Values triangle{{"board", {"triangle15"}}};
  const std::vector<Case> cases{
      case_of("brainvita", "enumerate", triangle),
      case_of("brainvita", "count", triangle),
      case_of("brainvita", "solve", {{"board", {"triangle15"}}, {"fewest-moves", {"true"}}}),
      case_of("samegame", "solve", {{"size", {"8x8x4"}}, {"rules", {"standard"}}}),
      case_of("sliding", "solve", {{"size", {"3x3"}}}),
      case_of("holmes", "solve", {{"size", {"40"}}, {"hard", {"true"}}}),
      case_of("zuma", "solve", {{"length", {"12"}}}),
      case_of("twice-largest", "solve", {{"count", {"9"}}})};
  const Games games = built_in_games();
  std::size_t with_text = 0;
  for (const Game& game : games) {
    for (const Workload& workload : game.workloads)
      with_text += workload.synopsis->reads_answers ? 1 : 0;
  }
  EXPECT_EQ(with_text, cases.size());
  Random random(1);
  for (const Case& spec : cases) {
    SCOPED_TRACE(spec.game + ' ' + spec.workload);
    const auto batch =
        workload_for(games, spec).load(spec, {.timing = Timed::process, .contender = "it"});
    batch->allow_proofs(60, UINT64_MAX);
    const Dialogue dialogue = batch->dialogue(spec);
    const auto is_refused = [&](const std::string& answer) {
      try {
        return dialogue.check({TextFile("its output", answer)}).fault.has_value();
      } catch (const InputError&) {
        return true;
      }
    };
    const bool is_table = spec.workload == "enumerate";
    std::vector<std::string> words = dialogue.questions.at(0).arguments;
    words.insert(words.end(), {is_table ? "--format=csv" : "--format=json", "-"});
    if (spec.game == "holmes") words.emplace_back("--explain");
    const std::string right = test::Sandbox().run(words, dialogue.questions[0].input).out;
    ASSERT_FALSE(is_refused(right)) << right;
    for (const std::string& answer :
         is_table ? spoilt_table(right, random) : spoilt_json(right, random))
      EXPECT_TRUE(is_refused(answer)) << answer;
  }
}

TEST(Judges, TellRolloutsThatAreSpoiltInAnyOneFieldFromTheRightOnes) {
  using samegame::RolloutTotals;
  const Case spec = case_of("samegame", "rollouts", {{"size", {"6x6x3"}}, {"count", {"9"}}});
  const auto outcome_with = [&](const RolloutTotals& error) {
    Workload workload = samegame_rollouts();
    const Solver<samegame::Board, RolloutTotals> spoilt = [&](const samegame::Board& board,
                                                              const SolverCall&) {
      return rollouts(board, 9, 0) + error;
    };
    workload.added_backends.push_back({"spoilt", spoilt, nullptr});
    const auto batch = workload.load(spec, {.added_backend = "spoilt"});
    batch->solve({});
    return batch->check(0);
  };
  const Outcome right = outcome_with({});
  ASSERT_FALSE(right.fault);
  for (const RolloutTotals& error :
       {RolloutTotals{.count = 1}, {.best_score = 1'000'000}, {.score_sum = 1}, {.checksum = 1}}) {
    const Outcome spoilt = outcome_with(error);
    EXPECT_TRUE(spoilt.fault || spoilt.digest != right.digest);
  }
}

}  // namespace
}  // namespace puzzlebench::bench
