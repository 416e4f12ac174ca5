// The forms in which people write puzzles. The right values for the files in forms/ come from
// exhaustive search.
#include <regex>

#include <gmock/gmock.h>

#include "cpu/common/strings.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

struct Form {
  /// Its words are parted by spaces, and `@` stands for the folder of files.
  std::string command;
  std::string input;
  /// Every value of this key in the output's JSON, with spaces between. Without one it is all the
  /// output.
  std::string key;
  std::string values;
  /// A part of the hint or the refusal. Without one, there must be none.
  std::string message = std::string();  // NOLINT(readability-redundant-member-init)
};

Finished run_form(const Sandbox& box, const std::string& command, const std::string& input = "") {
  std::vector<std::string> words;
  for (const std::string_view word : split(command, ' '))
    words.push_back(word.starts_with('@')
                        ? source_path("tests/cli/forms/").string().append(word.substr(1))
                        : std::string(word));
  return box.run(words, input);
}

std::string values_of(const std::string& key, const std::string& json) {
  const std::regex member('"' + key + R"(":"?([^,"}]*))");
  std::vector<std::string> values;
  for (std::sregex_iterator next(json.begin(), json.end(), member), end; next != end; ++next)
    values.push_back((*next)[1]);
  return join(values, " ");
}

void expect_forms(const std::string& prefix, const std::vector<Form>& forms) {
  const Sandbox box;
  for (const auto& [command, input, key, values, message] : forms) {
    SCOPED_TRACE((command + " < ").append(input));
    const std::string format = key.empty() ? "" : " --format json";
    const Finished done = run_form(box, (prefix + ' ').append(command).append(format), input);
    EXPECT_EQ(key.empty() ? done.out : values_of(key, done.out), values);
    EXPECT_EQ(done.code, values.empty() ? 2 : 0);
    EXPECT_EQ(done.err.empty(), message.empty()) << done.err;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
}

TEST(Forms, OfSameGame) {
  const std::string two = "1 1 1\n2 2 1\n";
  expect_forms("samegame solve --work 100000",
               {{"@samegame-stacked.txt --input codingame", "", "score", "1024 1034"},
                {"@samegame-zero.txt --input codingame", "", "score", "1021"},
                {"@samegame-zero-2.txt --input codingame", "", "score", "1060"},
                {"@samegame-count.txt --rules standard", "", "score", "9"},
                {"@samegame-zero.txt", "", "", "", "--input codingame"},
                {"@samegame-zero-2.txt", "", "", "", "--input codingame"},
                {"@samegame-first-row.csv", "", "", "", "'NaN'"},
                {"@samegame-json.json --input codingame", "", "", "", "JSON"},
                {"@samegame-binary.bgf", "", "", "", "not text"},
                {"-", "R,G,GG,B\nR,G,G,B\n", "", "", "'GG'"},
                {"-", "[[1,1],[2,2]]", "cells_left", "0"},
                {"--input grid", two + '\n' + two, "score", "4 4"},
                {"--input grid", "1 1 1\n\n2 2 1\n\n", "score", "4"},
                {"--input grid", "1 1 1\n\n2 2 1\n\n\n\n1 1 1\n\n2 2 1\n", "score", "4 4"},
                {"--input grid", two + "\n1 1 1\n", "", "", "---"},
                {"-", "2\nRRRR\nGGRR\nRRRG\nGGRG\n", "score", "16 4"},
                {"-", "3\n\nRR\nGG\n\nRR\nGG\n", "", "", "promises 3"},
                {"-", "2\n1 4 2\n1 1 1 2\n1 4 2\n2 2 2 2\n", "score", "1 4"},
                {"-", "Board 1\nRRR\nGGR\n\nBoard 2\nRRR\nRRR\n", "score", "4 16"},
                {"-", "3x1c3s2:1,1,1\n4X1C3S1:2,2,2,2\n", "score", "1 9"},
                {"-", "1 4 2\n0 0 1 1\n", "", "", "--input codingame"},
                {"--input codingame", "1 4 2\n0 0 1 1\n", "score", "1000"},
                {"-", "2\n1\n1\n", "cells_left", "1"}});
}

TEST(Forms, OfTheSlidingPuzzle) {
  std::vector<Form> forms{
      {"@sliding-count.txt", "", "length", "6 9"},
      {"@sliding-x.txt", "", "length", "12"},
      {"@sliding-digits.txt", "", "length", "14"},
      {"@sliding-tuple.txt", "", "length", "9"},
      {"@sliding-flat.txt", "", "length", "12"},
      {"@sliding-dashes.txt", "", "length", "9"},
      {"@sliding-label.txt", "", "length", "10"},
      {"@sliding-tatham.txt", "", "length", "14"},
      {"@sliding-tatham-2.txt", "", "length", "9"},
      {"@sliding-spiral.txt --goal spiral", "", "length", "9"},
      {"@sliding-spiral.txt --goal 123/804/765", "", "length", "9"},
      {"@sliding-spiral.txt --goal @sliding-spiral.txt", "", "length", "0"},
      {"@sliding-spiral.txt", "", "length", "9"},
      {"@sliding-spiral.txt --goal blank-last", "", "solvable", "false", "--goal spiral"},
      {"-", "# This puzzle is solvable\n2\n1 2\n0 3\n", "", "", "--goal spiral"},
      {"-", "# not a spiral goal\n1 2 0 3\n", "", "", "--goal blank-last"},
      {"-", "Goal: blank first\n1 0\n2 3\n", "length", "1"},
      {"-", "Goal:\n0 1\n2 3\n\nStart:\n1 0\n2 3\n\n0 1\n2 3\n", "length", "1 0"},
      {"-", "Start: 1 0 2 3\nGoal: 0 1 2 3\nStart: 1 0 2 3\nGoal: 1 0 2 3\n", "", "",
       "different goals"},
      {"-", "1 2 0 3\n# goal: blank-first\n1 0 2 3\n", "", "", "different goals"},
      {"--size 3x3", "1\n2\n3\n4\n5\n6\n7\n0\n8\n", "length", "1"},
      {"-", "1\n2\n3\n4\n5\n6\n7\n0\n8\n", "", "", "--size"},
      {"--size 2x3", "4 1 2 5 0 3", "length", "5"},
      {"-", "1 2 3 0 4", "length", "1"},
      {"@sliding-spiral.txt --goal 12/30", "", "", "", "2x2"},
      {"@sliding-spiral.txt --goal snail", "", "", "", "unknown goal"},
      {"-", "1 2\n0 3\n\n1 2 3\n4 0 5\n", "length", "1 1"},
      {"-", "2\n123405786\n123450786\n", "length", "2 1"},
      {"-", "2\n2\n1 2\n0 3\n2\n1 2\n3 0\n", "length", "1 0"},
      {"-", "[[[1,2],[0,3]],[[1,2],[3,0]]]", "length", "1 0"},
      {"-", "start = [1,2,0,3]\ngoal = [1,2,0,3]", "length", "0"},
      {"--fast", "1 2 3 4/12 13 14 5/0 11 15 6/10 9 8 7", "solvable", "true"},
      {"-", "4x4#1234", "", "", "has no cells"},
      {"-", "[[1,2],[0,3]", "", "", "never closed"}};
  for (const char* board :
       {"X 2 3\n1 4 6\n7 5 8", "x23\n146\n758", "x23146758", "023/146/758",
        "((0, 2, 3), (1, 4, 6), (7, 5, 8))", "[[0 2 3]\n [1 4 6]\n [7 5 8]]",
        "[0, 2, 3]\n[1, 4, 6]\n[7, 5, 8]", "int board[3][3] = {{0,2,3},{1,4,6},{7,5,8}};",
        "[['x','2','3'],['1','4','6'],['7','5','8']]",
        "Size: 3x3\nDate: 2024-01-02\nboard: 023146758", "Start: 0 2 3 1 4 6 7 5 8",
        "board =\n[[0,2,3],[1,4,6],[7,5,8]]", "My board\n\"3X3:0,2,3,1,4,6,7,5,8\"",
        "Example 1:\nInput: board = [[0,2,3],[1,4,6],[7,5,8]]\nOutput: 4\nExplanation: 4 moves.",
        "+---+---+---+\n|   | 2 | 3 |\n+---+---+---+\n| 1 | 4 | 6 |\n| 7 | 5 | 8 |\n+---+---+---+",
        "┌─┬─┬─┐\n│_│2│3│\n│1│4│6│\n├─┼─┼─┤\n│7│5│8│\n└─┴─┴─┘", "0|2|3\n---\n1|4|6\n---\n7|5|8"})
    forms.push_back({"-", board, "moves", "DRDR"});
  expect_forms("sliding solve", forms);
}

TEST(Forms, OfSlidingAnswers) {
  const std::string ten = "legal and shortest: 10 moves\n";
  expect_forms("sliding verify", {{"@sliding-lenmoves.txt @sliding-lenmoves.ans", "", "", ten},
                                  {"@sliding-lenmoves.txt", "10 r u r u l l d d r r", "", ten},
                                  {"@sliding-slidy.txt @sliding-slidy.ans --moves tile", "", "",
                                   "legal and shortest: 11 moves\n"}});
  const Sandbox box;
  EXPECT_THAT(run_form(box, "sliding verify @sliding-slidy.txt @sliding-slidy.ans").out,
              HasSubstr("legal with --moves tile"));
  EXPECT_THAT(run_form(box, "sliding verify @sliding-lenmoves.txt", "9\nRURULLDDRR").out,
              HasSubstr("said to be 9"));
  box.write("three", "1 2 0 3\n1 2 3 0\n2 1 3 0\n");
  EXPECT_EQ(run_form(box, "sliding verify three", "1\nR\n0\n\nunsolvable\n").code, 0);
}

TEST(Forms, OfBrainvita) {
  const std::string english = "  ooo\n  ooo\nooooooo\n\nooo.ooo\nooooooo\n  ooo\n  ooo\n";
  expect_forms(
      "brainvita count --only solutions",
      {{"@peg-stacked.txt", "", "solutions", "1 1"},
       {"@peg-count.txt", "", "fewest_pegs", "1 2"},
       {"@peg-hash.txt", "", "solutions", "7"},
       {"@peg-dash.txt", "", "solutions", "8"},
       {"@peg-tatham.txt", "", "solutions", "46"},
       {"@peg-spaced.txt", "", "solutions", "4"},
       {"@peg-centred.txt --lattice triangular", "", "solutions", "14"},
       {"@peg-centred.txt", "", "solutions", "14"},
       {"@peg-centred.txt --lattice square", "", "", "", "--lattice triangular"},
       {"@peg-x0.txt --symbols X0-", "", "solutions", "15"},
       {"@peg-x0.txt", "", "", "", "--symbols"},
       {"@peg-plus.txt --symbols +.#", "", "solutions", "9"},
       {"@peg-digits.txt --symbols 10 --lattice triangular", "", "solutions", "14"},
       {"@peg-dotgap.txt --symbols o_. --hole 0,1", "", "solutions", "184"},
       {"@peg-dotgap.txt --hole 0,1", "", "", "", "--symbols o."},
       {"@peg-dotgap.txt --hole 0,1 --symbols o.", "", "fewest_pegs", "1"},
       {"@peg-left-aligned.txt", "", "", "", "--lattice triangular"},
       {"@peg-left-aligned.txt --lattice triangular", "", "solutions", "14"},
       {"@peg-left-aligned.txt --lattice square", "", "solutions", "0"},
       {"- --lattice triangular", "o o o o\n o o o\n  . o\n   o\n", "solutions", "14"},
       {"-", "-...-\n...o.\noo.o.\n....o\n-...-\n", "solutions", "7"},
       {"-", "# . . . #\n. . . o .\no o . o .\n. . . . o\n# . . . # # last\n", "solutions", "7"},
       {"- --symbols ●○", "●●○●", "solutions", "1"},
       {"- --symbols X0", "00X0X0", "solutions", "0"},
       {"- --symbols oo", "oo.o", "", "", "different characters"},
       {"-", "oo.o\n\n....\n\n....\n\n", "solutions", "1"},
       {"-", "oo.o\n---\noo..\n", "solutions", "1 1"},
       {"-", "null,o,o\no,o,.\n", "", "", "unknown character"},
       {"-", R"({"drawing": "oo."})", "solutions", "1"},
       {"-", "# finish: 0,0\noo.\n---\noo.\n", "solutions", "0 1"},
       {"-", "oo-\n---\noo-\n", "", "", "could be three holes"},
       {"-", "oo-o\n---\noo--\n", "solutions", "1 1"},
       {"-", "o\no\n-\n.\n", "fewest_pegs", "2"},
       {"-", "oo.o\n\noo.\n", "", "", "one row each"},
       {"- --symbols=.o", "...\n...\no..\n...\n", "solutions", "488"}});
  expect_forms("brainvita enumerate --max-blanks 2", {{"-", english, "", "", "---"}});
}

TEST(Forms, OfZumaAndTwiceLargestAndHolmes) {
  const std::string examples =
      "Example 1\n\nInput: $board = \"WRRBBW\", $hand = \"RB\"\nOutput: -1\n\nIt cannot be "
      "done.\n\n"
      "Example 2\n\nInput: $board = \"G\", $hand = \"GGGGG\"\nOutput: 2\n";
  expect_forms("zuma solve --batch", {{"@zuma-label.txt", "", "", "3\n"},
                                      {"@zuma-twolines.txt", "", "", "1\n"},
                                      {"@zuma-digits.txt", "", "", "1\n"},
                                      {"- --show", "11,1", "", "1\n  1 at 0   (1)11 -> (empty)\n"},
                                      {"-", examples, "", "-1\n2\n"},
                                      {"-", "board =\n\"GG\"\nhand =\n\"G\"\n", "", "1\n"},
                                      {"-", "2\nGG G\nG GG\n", "", "1\n2\n"},
                                      {"-", "1\n1122\n12\n", "", "2\n"},
                                      {"-", "\tGG,G\n", "", "1\n"},
                                      {"-", "GG,,\nG,,\n", "", "", "every hand may be empty"},
                                      {"-", "11,G", "", "", "digits go only with"}});
  expect_forms(
      "twice-largest solve",
      {{"@twice-label.txt", "", "", "2\n"},
       {"@twice-thousands.csv", "", "", "0\n"},
       {"3 1 8 2", "", "", "2\n"},
       {"-3 1 8 -2", "", "", "2\n"},
       {"[3,1,8,2]", "", "", "2\n"},
       {"-", "900,\"12,500\",3\n", "", "1\n"},
       {"-", "\"2,4,1,0\"\n", "", "1\n"},
       {"-", "4,000\n900\n", "", "", "in quotes"},
       {"-",
        "Input: @ints = (2, 4, 1, 0)\nOutput: 1\nIt is 4.\nInput: @ints = (1, 2, 3, 4)\nOutput: -1",
        "", "1\n---\n-1\n"},
       {"-", "2\n[3,6,1]\n[9,2]\n", "index", "1 0"},
       {"-", "3 6 1\n\n9 2\n", "index", "1 0"},
       {"-", "3 6 1\n\n19 2\n\n", "", "", "---"},
       {"--input list", "3 6 1\n\n19 2\n", "index", "3"},
       {"-", "3\n\n16\n\n1\n", "index", "1"},
       {"-", "3\n1 9 2\n", "", "", "--input counted"},
       {"--input counted", "2\n3\n1 9 2\n2\n8 1\n", "index", "1 0"},
       {"-", R"({"values": [1, 9]})", "index", "1"},
       {"-", R"({"values": [1, 9], "more": [99]})", "", "", "after the closing bracket"},
       {"-", "3\n1\n9\n2\n", "", "", "--input list"},
       {"--input list", "3\n1\n9\n2\n", "index", "2"},
       {"-", "value\n3\n1\n9\n2\n", "index", "2"},
       {"-", "1 10\n2 50\n3 20\n", "", "", "column"},
       {"-", "7,4,1\n9,2,30\n", "index", "5"},
       {"-", "100,200,\n300,900\n", "index", "3"},
       {"-", ",1,9", "", "", "empty cell"},
       {"-", "a: 1 9\nb: 8 1\n", "index", "1 0"}});
  const std::string game = "4\n3\n2 4\n1 2\n3 1\n";
  expect_forms("holmes solve", {{"-", game + '\n' + game, "total", "1 1"},
                                {"-", "2\n" + game + game, "total", "1 1"}});
}

TEST(Forms, AQuotedNumberStaysWholeInAListThatIsStreamed) {
  std::string list;
  for (int i = 0; i < 200'000; ++i) list += "\"1,500\",";
  EXPECT_EQ(Sandbox().run({"twice-largest", "solve"}, list + "\"3,000\"\n").out, "200000\n");
}

TEST(Forms, ASettingHoldsBelowItOrElseForTheWholeFile) {
  const std::string grid = "1 1\n2 2\n";
  expect_forms("samegame solve", {{"-", grid + "# rules: standard\n", "score", "1000"},
                                  {"-", grid + "\n# rules: standard\n" + grid, "score", "0 1000"},
                                  {"--rules gravity", grid + "# rules: standard\n", "score", "0"},
                                  {"-", grid + "# rules: mine\n", "", "", ":3: unknown"}});
  expect_forms(
      "zuma solve --batch",
      {{"-", "WWRRWW R\n# rules: single\n", "", "-1\n"},
       {"-", "WWRRWW R\n# rules: single\nWWRRWW R\n", "", "1\n-1\n"},
       {"-", "board,hand,rules\nWWRRWW,R,single\nWWRRWW,R\n", "", "-1\n1\n"},
       {"-", "# rules: single\nboard,hand,rules\nWWRRWW,R,cascade\nWWRRWW,R,\n", "", "1\n-1\n"},
       {"-", "# rules: mine\nWWRRWW R\n", "", "", ":1: unknown"}});
}

TEST(Forms, WhatAFileSaysOfItselfCounts) {
  expect_forms("sliding solve",
               {{"-", "# start\n1 0\n2 3\n\n# goal\n0 1\n2 3\n", "length", "1"},
                {"-", "From:\n1 0\n2 3\nTo:\n0 1\n2 3\n", "length", "1"},
                {"-", "Mine:\n1 0\n2 3\nSolved:\n0 1\n2 3\n", "", "", "a start or the goal"},
                {"-", "0,1,2\n1,2,3\n4,5,6\n0,7,8\n", "", "", ":1: this could be a header"},
                {"-", "3 x 3 puzzle\n1 2 3\n4 5 6\n0 7 8\n", "length", "2"}});
  expect_forms("samegame solve", {{"-", "# rules: standard\n1 1\n2 2\n", "score", "1000"},
                                  {"-", "Board 1 (2 x 4)\n1 1 1 1\n2 2 2 2\n", "score", "8"},
                                  {"-", ",A,B\n1,1,2\n2,1,1\n3,2,1\n", "", "", "numbers"},
                                  {"-", "# # 1 2\n1 1 2 2\n", "", "", "a comment or a row"}});
  expect_forms("brainvita count -",
               {{"--only solutions", "Finish: 0,3\noo.o\n", "solutions", "0"},
                {"--only solutions", R"({"drawing":"oo.o","finish":"0,3"})", "solutions", "0"},
                {"--only solutions", "A,B,C,D\no,o,.,o\n", "solutions", "1"},
                {"--only solutions", "Start:\noo.o\nFinish:\n...o\n", "", "", "--finish FILE"}});
  expect_forms("zuma solve --batch",
               {{"-", "rules: single\nWWRRWW R\n", "", "-1\n"},
                {"-", "board,hand,rules\nWWRRWW,R,single\nWWRRWW,R,\n", "", "-1\n1\n"},
                {"-", "0,1\nWRRBBW,RB\n", "", "", "header"}});
  expect_forms("twice-largest solve", {{"-", "value\nN/A\n3\n1\n8\n", "", "", "at index 0"},
                                       {"-", "１２\n3\n1\n8\n", "", "", "at index 0"},
                                       {"-", "2019\t30\n2020\t10\n2021\t80\n", "", "", "column"},
                                       {"-", "10, 20, 30,\n40, 50, 600\n", "index", "5"}});
  expect_forms("holmes solve",
               {{"-", "Input:\n4\n3\n2 4\n1 2\n3 1\nOutput:\nTotal Mistake: 1\n", "total", "1"}});
}

TEST(Forms, ACommentMayBeATitle) {
  const std::string doubt = "the title of another puzzle";
  const std::string grid = "1 1 1 1\n2 2 2 2\n";
  expect_forms("samegame solve --rules standard",
               {{"-", "# Board 1\n" + grid + "# Board 2\n" + grid, "score", "1008 1008"},
                {"-", "# Easy\n" + grid + "# Hard\n" + grid, "", "", doubt},
                {"-", "# Easy\n" + grid + "---\n# Hard\n" + grid, "score", "1008 1008"},
                {"-", "# Easy\n1 1 1 1\n# the red ones are below\n2 2 2 2\n", "score", "1008"},
                {"-", "# size\n2 4 2\n# cells\n" + grid, "score", "1008"}});
  expect_forms("brainvita count", {{"-", "# Board 1\noo.\n# Board 2\n.oo.\n", "solutions", "1 2"},
                                   {"-", "# Easy\noo.\n# Hard\n.oo.\n", "", "", doubt}});
  expect_forms("twice-largest solve",
               {{"-", "# Week 1\n3 1 8 2\n# Week 2\n1 20 3 4\n", "", "2\n---\n1\n"},
                {"-", "# Week 1\n30\n8\n\n# Week 2\n1\n20\n", "", "0\n---\n1\n"},
                {"-", "# Monday\n30\n8\n# Tuesday\n1\n20\n", "", "", doubt},
                {"-", "3\n1\n# restarted\n20\n", "", "2\n"},
                {"-", "Monday\n3 1 8 2\nTuesday\n1 20\n", "", "", "a blank line above it"}});
}

TEST(Forms, ATitleOrAColumnOfNumbersIsNeverPlayed) {
  expect_forms("brainvita count", {{"-", "# Easy\n# ----\n-oo-\n-oo-\n", "solutions", "0"},
                                   {"-", "#------\n-oo-\n-oo-\n", "solutions", "0"},
                                   {"-", "Easy\n====\n-oo-\n-oo-\n", "solutions", "0"},
                                   {"-", "Easy\n----\n-oo-\n-oo-\n", "", "", "underline"},
                                   {"-", "Board 1: oo.\n", "", "", "a line of its own"}});
  expect_forms("zuma solve", {{"-", "1,112211,2\n2,1122,12\n", "", "", "name the columns"},
                              {"-", "ZUMA PUZZLES\nWRRBBW,RB\n", "", "", "a title or a puzzle"},
                              {"-", "BALLS,SPARE\nWRRBBW,RB\n", "", "", "a title or a puzzle"},
                              {"-", "AABB,AB\nWRRBBW,RB\n", "", "2\n-1\n"}});
  expect_forms("samegame solve",
               {{"-", "RGGB\nRRBB\nHard\nRGGB\nRRBB\n", "", "", ":3: this could be a title"},
                {"-", "1,1,2,2\n2,1,1,2\n3,1,2,1\n4,2,2,1\n", "", "", "the rows' numbers"}});
  expect_forms("sliding solve", {{"-", "3-puzzle\n1 2\n0 3\n", "length", "1"}});
}

TEST(Forms, ASettingNeedsNoColon) {
  expect_forms("samegame solve", {{"-", "# Standard rules\n1 1\n2 2\n", "score", "1000"},
                                  {"-", "# The usual rules\n1 1\n2 2\n", "score", "0"}});
  expect_forms("brainvita count", {{"-", "# triangular lattice\n.oo\nooo\nooo\n", "games", "18"},
                                   {"-", "# finish at 0,0\noo.\n", "solutions", "0"},
                                   {"-", "# goal: 0,0\noo.\n", "solutions", "0"},
                                   {"-", "# goal: one peg\noo.\n", "solutions", "1"}});
  expect_forms("sliding solve", {{"-", "Before:\n1 0\n2 3\nAfter:\n0 1\n2 3\n", "length", "1"}});
}

TEST(Forms, TheSizeOfABatchDoesNotChangeItsMeaning) {
  constexpr int lists = 150'000;
  for (const std::string list : {"[1,2,9]\n", "1 2 9\n\n", "1\n7\n19\n---\n"}) {
    std::string text;
    for (int i = 0; i < lists; ++i) text += list;
    const Finished done = Sandbox().run({"twice-largest", "solve"}, text + "[1,2,9]");
    EXPECT_EQ(std::ranges::count(done.out, '2'), lists + 1) << list << done.err;
  }
}

/// Each row of cases.csv has a right value, or a word that a refusal must have, or either.
TEST(Forms, ThatAreEasilyMisreadGetTheRightAnswerOrNone) {
  const Sandbox box;
  std::filesystem::copy(source_path("tests/cli/cases"), box.path(""));
  for (const CsvRow& row :
       parse_csv(std::regex_replace(box.read("cases.csv"), std::regex("\n"), "\r\n"))) {
    SCOPED_TRACE(row.at("command"));
    const Finished done = run_form(box, row.at("command") + " --format json");
    if (const std::string& word = row.at("or_a_refusal_that_names");
        done.code == 2 && !word.empty()) {
      EXPECT_THAT(done.err, HasSubstr(word));
      continue;
    }
    EXPECT_EQ(done.code, 0);
    EXPECT_EQ(done.err, "");
    EXPECT_EQ(values_of(row.at("key"), done.out), row.at("right"));
  }
}

TEST(Batches, AreVerifiedAsTheyArePrinted) {
  const Sandbox box;
  box.write("lists", "[1,9]\n[5,4]\n");
  box.write("games", "4\n3\n2 4\n1 2\n3 1\n\n2\n0\n");
  for (const auto& [game, file] : std::vector<std::pair<std::string, std::string>>{
           {"samegame", "@samegame-stacked.txt --input codingame --moves codingame"},
           {"brainvita", "@peg-stacked.txt"},
           {"twice-largest", "lists"},
           {"holmes", "games"}}) {
    for (const char* format : {"text", "json", "csv"}) {
      const Finished solved =
          run_form(box, (game + " solve ").append(file).append(" --format ").append(format));
      const Finished judged = run_form(box, (game + " verify ").append(file), solved.out);
      EXPECT_EQ(judged.code, 0) << game << ' ' << format << judged.err;
      EXPECT_THAT(judged.out, HasSubstr(" 2: ")) << game << ' ' << format;
    }
  }
  for (const char* command : {"brainvita enumerate", "brainvita hint", "brainvita solutions"})
    EXPECT_THAT(run_form(box, command + std::string(" @peg-stacked.txt")).out,
                HasSubstr("\n---\n"));
  EXPECT_EQ(values_of("count", run_form(box,
                                        "samegame rollouts --count 3 @samegame-stacked.txt "
                                        "--input codingame")
                                   .out),
            "3 3");
}

TEST(Batches, AreCasesOfASuite) {
  const Sandbox box;
  box.write("pegs.txt",
            "   o\n  . o\n o o o\no o o o\n\noo.o\n....\n\n# finish: 0,0\noo.o\n....\n");
  box.write("labelled.txt", "Start: 1 0 2 3\nGoal: 0 1 2 3\n");
  box.write("goal.txt", "1 2 3\n8 0 4\n7 6 5\n");
  box.write("s.toml", R"([[case]]
name = "pegs"
game = "brainvita"
workload = "count"
input = "pegs.txt"
expected = [14, 1, 0]
budget_s = 0.01
[[case]]
name = "tiles"
game = "sliding"
workload = "solve"
options = { goal = "goal.txt", size = "3x3", walk = 4 }
expected = 4
budget_s = 0.01
[[case]]
name = "own-goal"
game = "sliding"
workload = "solve"
input = "labelled.txt"
dataset = "published"
expected = 1
budget_s = 0.01
)");
  for (const std::string timing : {"call", "process"}) {
    const Finished done = run_form(
        box, ("run s.toml --backend cpu --timing " + timing).append(" --out ").append(timing));
    EXPECT_EQ(done.code, 0) << done.out;
    for (const CsvRow& row : box.csv(timing + "/summary.csv"))
      EXPECT_EQ(row.at("verified_by"), "expected");
  }
}

TEST(CodinGame, ItsMovesAreReadAndAFaultNamesThem) {
  const Sandbox box;
  const std::string verify = "samegame verify @samegame-xy.txt --input codingame";
  EXPECT_THAT(run_form(box, verify + " @samegame-xy.ans --moves codingame").out,
              HasSubstr("score 1046"));
  EXPECT_THAT(run_form(box, verify + " --moves codingame", "2 0 hello\n2 0;0 2\n0 0\n0 0").out,
              HasSubstr("score 1046"));
  const Finished misread = run_form(box, verify + " @samegame-xy.ans");
  EXPECT_EQ(misread.code, 1);
  EXPECT_THAT(misread.out, HasSubstr("legal in CodinGame's coordinates"));
}

}  // namespace
}  // namespace puzzlebench::test
