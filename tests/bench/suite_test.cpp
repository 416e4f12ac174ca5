#include "bench/suite/suite.hpp"

#include <string>

#include <gmock/gmock.h>

#include "bench/games/all.hpp"
#include "bench/run/plan.hpp"
#include "bench/suite/library.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::bench {
namespace {

using test::message_from;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* minimal =
    "[[case]]\nname = 'a'\ngame = 'brainvita'\nworkload = 'enumerate'\n";

std::string refusal_of(const std::string& text) {
  const test::Sandbox sandbox;
  sandbox.write("s.toml", text);
  sandbox.write("bad.txt", "oo\no!");
  Selection selection;
  selection.suite = sandbox.path("s.toml");
  return message_from([&] { return make_plan(selection, built_in_games()); });
}

TEST(Suite, EveryKeyOfVersion1IsRead) {
  const Suite suite = parse_suite(TextFile("s.toml", std::string("version = 1\n") + minimal + R"(
      input = "b.txt"
      options = { max_blanks = 5, hole = ["0,2", "0,3"] }
      expected = [57, 55]
      time_limit_s = 10
      budget_s = 0.5
      slow_reference = true
      target_s = 2.5e-3
      target_source = "a book"
      dataset = "stand-in")"),
                                  "s", "/suites");
  ASSERT_EQ(suite.entries.size(), 1U);
  const Case& spec = suite.entries[0].spec;
  EXPECT_EQ(spec.folder / spec.input.value_or(""), "/suites/b.txt");
  EXPECT_EQ(spec.option("max-blanks"), "5");
  EXPECT_THAT(spec.options.at("hole"), ElementsAre("0,2", "0,3"));
  EXPECT_THAT(spec.expected, ElementsAre("57", "55"));
  EXPECT_EQ(spec.time_limit_s, 10);
  EXPECT_EQ(spec.budget_s, 0.5);
  EXPECT_TRUE(spec.slow_reference);
  EXPECT_EQ(spec.target_s, 0.0025);
  EXPECT_EQ(spec.target_source, "a book");
  EXPECT_EQ(spec.dataset, Dataset::stand_in);
}

TEST(Suite, EachMistakeIsNamedWithItsLine) {
  const std::string one = minimal;
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "s.toml: the suite has no case"},
      {"[case]\nname = 'a'", "start each with a line that reads [[case]]"},
      {"\n[[case]\n", "s.toml:2: not valid TOML"},
      {"version = 2\n" + one, "s.toml:1: the suite is in format version 2"},
      {"[[case]]\nname = 'a'\n", "s.toml:1: the case has no game"},
      {one + one, "s.toml:5: an earlier case is named 'a' too"},
      {one + "targets = 1", "s.toml:5: unknown key 'targets'"},
      {one + "target_s = -1", "s.toml:5: target_s must be a number of seconds"},
      {one + "input = 3", "s.toml:5: input must be text"},
      {one + "options = 3", "s.toml:5: options must be a table"},
      {one + "expected = []", "s.toml:5: expected is an empty list"},
      {one + "expected = -4", "case 'a': expected must be a whole number"},
      {one + "expected = 'none.csv'", "none.csv: No such file"},
      {one + "expected = 'bad.txt'", "bad.txt: no line has the header"},
      {one + "input = 'bad.txt'", "bad.txt:2: unknown character '!'"},
      {one + "options = { bord = 'french' }", "s.toml:1: case 'a': unknown option 'bord'"},
      {one + "options = { board = ['a', 'b'] }", "the option board takes one value"},
      {one + "options = { algorithm = 'magic' }", "unknown algorithm 'magic'"},
      {one + "options = { hole = '0,0' }", "the hole 0,0 is off the board"},
      {"[[case]]\nname = 'a'\ngame = 'chess'\nworkload = 'solve'", "unknown game 'chess'"},
      {"[[case]]\nname = 'a'\ngame = 'brainvita'\nworkload = 'fly'", "unknown workload 'fly'"}};
  for (const auto& [text, cause] : mistakes) EXPECT_THAT(refusal_of(text), HasSubstr(cause));
}

TEST(Suite, EveryBuiltInCaseLoadsAndEveryTargetHasItsSource) {
  ASSERT_THAT(built_in_suite_names(), testing::Contains(default_suite));
  for (const std::string& name : built_in_suite_names()) {
    Selection selection;
    selection.suite = name;
    for (const PlannedCase& planned : make_plan(selection, built_in_games()).cases) {
      EXPECT_EQ(planned.spec.target_s.has_value(), !planned.spec.target_source.empty())
          << planned.spec.name;
    }
  }
}

TEST(Suite, ACasesDigestFollowsItsFileOfAnswers) {
  const test::Sandbox box;
  Case spec;
  spec.folder = box.path("");
  spec.input = "empty.txt";
  spec.expected = {"answers.txt"};
  box.write("empty.txt", "");
  box.write("answers.txt", "1");
  const std::string digest = spec.digest();
  box.write("answers.txt", "2");
  EXPECT_NE(spec.digest(), digest);
}

TEST(Suite, TheReferenceGetsOneRowWhateverTheThreadsAndAlgorithm) {
  const Selection selection{"brainvita/english-11", std::nullopt, {}, {1, 4, 4}, "dense"};
  const Plan plan = make_plan(selection, built_in_games());
  ASSERT_EQ(plan.cases.size(), 1U);
  EXPECT_THAT(plan.cases[0].variants,
              ElementsAre(Variant{Backend::reference, "auto", 1}, Variant{Backend::cpu, "dense", 1},
                          Variant{Backend::cpu, "dense", 4}));
}

}  // namespace
}  // namespace puzzlebench::bench
