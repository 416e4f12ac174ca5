#include <gmock/gmock.h>

#include "bench/games/all.hpp"
#include "bench/run/plan.hpp"
#include "bench/run/sweep_values.hpp"
#include "tests/support/errors.hpp"

namespace puzzlebench::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SweepValues, AreListsRangesAndCells) {
  EXPECT_THAT(sweep_values("1..3, 10", false), ElementsAre("1", "2", "3", "10"));
  EXPECT_THAT(sweep_values("0..11:5", false), ElementsAre("0", "5", "10"));
  EXPECT_THAT(sweep_values("2..200:x10", false), ElementsAre("2", "20", "200"));
  EXPECT_THAT(sweep_values("a,b;c", false), ElementsAre("a,b", "c"));
  EXPECT_THAT(sweep_values("2,3", true), ElementsAre("2,3"));
  EXPECT_THAT(sweep_values("(2,3);4,1..2", true), ElementsAre("2,3", "4,1", "4,2"));
}

TEST(SweepValues, EachMistakeIsNamed) {
  for (const auto& [list, cause] :
       std::vector<std::pair<std::string, std::string>>{{"5..1", "the end of the range"},
                                                        {"1..5:0", "the step"},
                                                        {"1..99999", "over 10000 values"},
                                                        {" ", "at least one value"}})
    EXPECT_THAT(test::message_from([&text = list] { return sweep_values(text, false); }),
                HasSubstr(cause));
  EXPECT_THAT(test::message_from([] { return sweep_values("2,3,4", true); }),
              HasSubstr("must list cells"));
}

std::vector<std::string> swept_names(const std::string& suite, const std::string& filter,
                                     const std::vector<std::string>& sweeps,
                                     const std::optional<std::string>& exclude = std::nullopt) {
  Selection selection;
  selection.suite = suite;
  selection.filter = filter;
  selection.sweeps = sweeps;
  selection.exclude = exclude;
  selection.backends = {Backend::cpu};
  std::vector<std::string> names;
  for (const PlannedCase& planned : make_plan(selection, built_in_games()).cases)
    names.push_back(planned.spec.name);
  return names;
}

TEST(SweptCase, KeepsInItsNameWhatTellsItApart) {
  EXPECT_THAT(swept_names("scaling", "250x250x5", {"seed=1..2"}),
              ElementsAre("samegame/250x250x5/seed=1", "samegame/250x250x5/seed=2"));
  EXPECT_THAT(swept_names("targets", "english-11", {"hole=2,3", "max-blanks=4"}),
              ElementsAre("brainvita/english-11/hole=2,3/max-blanks=4"));
}

TEST(SweptCase, CanBeExcludedByItsNewName) {
  EXPECT_THAT(swept_names("scaling", "(250x250|500x500)x5", {"seed=1..2"}, "500|seed=1"),
              ElementsAre("samegame/250x250x5/seed=2"));
}

}  // namespace
}  // namespace puzzlebench::bench
