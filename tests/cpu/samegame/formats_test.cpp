#include "cpu/samegame/formats.hpp"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/errors.hpp"

namespace puzzlebench::samegame {
namespace {

using test::message_from;
using testing::HasSubstr;

Board parsed(const std::string& text, InputForm form = InputForm::automatic) {
  return read_board(TextFile("b", text), form);
}

TEST(SameGameInput, EveryFormGivesTheSameBoard) {
  const std::string clean = "2 4 3\n1 2 2 0\n3 1 2 1\n";
  for (const char* text :
       {"2 4 3\n1 2 2 0\n3 1 2 1", "1 2 2 .\n3 1 2 1", "2 4 3\r\nRGG.\r\nbrgr\r\n",
        "r g g .\nb r g r", "2 4 3\n1220\n3121", "122-\n3121",
        "My board\n2,4,3,\n\n1,2,2,0\n3,1,2,1 # last",
        "Board\n2;4;3\n1;2;2;0\n\"3\";\"1\";\"2\";\"1\"", "4x2c3s2:1,2,2,0,3,1,2,1"}) {
    EXPECT_EQ(write_board(parsed(text), 3), clean) << text;
  }
  EXPECT_EQ(write_board(parsed("0 1 1 -1\n2 0 1 0", InputForm::codingame), 3), clean);
}

TEST(SameGameInput, AFormImpliesItsRulesUnlessOthersAreNamed) {
  EXPECT_EQ(parsed("1 1").rules(), Rules::gravity);
  EXPECT_EQ(parsed("1 1", InputForm::codingame).rules(), Rules::standard);
  EXPECT_EQ(parsed("2x1c3s2:1,1").rules(), Rules::tatham);
  EXPECT_EQ(parsed("2x1c3s1:1,1").rules(), Rules::tatham_s1);
  EXPECT_EQ(read_board(TextFile("b", "2x1c3s1:1,1"), InputForm::automatic, Rules::schadd).rules(),
            Rules::schadd);
}

TEST(SameGameInput, AFirstLineIsAHeaderOnlyIfItFits) {
  const TextFile file("b", "2 3 3\n1 2 3\n3 2 1");
  EXPECT_EQ(read_board(file).height(), 2);
  EXPECT_EQ(read_board(file, InputForm::grid).height(), 3);
  EXPECT_THAT(message_from([] { return parsed("3 3 3\n1 2 3\n3 2 1"); }),
              HasSubstr("--input grid"));
}

TEST(SameGameInput, EachMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "no board"},
      {"3 2 3\n1 2\n2 1", "b:3: the header promises 3 rows, and the grid ends after 2"},
      {"1 2 3\n1 2\n2 1", "b:3: the header promises 1 rows"},
      {"2 2 3\n1 2\n2 1 1 1", "b:3: the row has 4 cells"},
      {"1 2 1 2\n2 1", "b:2: the row has 2 cells"},
      {"1 2 3\n1 4", "b:2: the cell '4' is not from 0 to 3"},
      {"1 2 3\n1 -1", "--input codingame"},
      {"1 2 3\n1 x", "b:2: the cell 'x'"},
      {"1 2 1\nab", "more than the header's 1 colours"},
      {"0 4 3\n1 2 1 2", "b:1: a board cannot be 0 by 4"},
      {"1 2 256\n1 2", "b:1: there must be 1 to 255 colours"},
      {"99999999999 99999999999 3\n1",
       "b:1: a board of 99999999999 by 99999999999 is over the limit"},
      {"2 2 3\n1 2\n0 1", "b:3: column 0 has an empty cell under a full one"},
      {"Board\nRRGGB", "b:1: this could be a title or a row"},
      {"12\n21", "may be one cell or several"},
      {"2x2c3s2:1,2,3", "has 3 cells"},
      {"2x1c3s2:0,2", "would have closed"},
      {"5x5c3s2#12345", "has no cells"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(message_from([&] { return parsed(mistake.first); }), HasSubstr(mistake.second));
}

TEST(SameGameAnswer, IsTextOrJson) {
  const std::vector<Move> moves{{3, 1}, {2, 0}};
  EXPECT_EQ(read_answer(TextFile("a", "row,col\r\n3,1\r\n2 0")).moves, moves);
  const Answer answer = read_answer(TextFile("a", R"({"moves": [[3, 1], [2, 0]], "score": 7})"));
  EXPECT_EQ(answer.moves, moves);
  EXPECT_EQ(answer.score, 7);
  EXPECT_THAT(message_from([] { return read_answer(TextFile("a", "col,row\n1,3")); }),
              HasSubstr("the row must come before"));
  EXPECT_THAT(message_from([] { return read_answer(TextFile("a", "3 1\n2")); }),
              HasSubstr("a:2: expected a row and a column"));
  EXPECT_THAT(message_from([] { return read_answer(TextFile("a", "  +4\n0 cells left")); }),
              HasSubstr("a:1: expected a row and a column"));
  EXPECT_THAT(message_from([] { return read_answer(TextFile("a", R"({"moves": [[1.5, 2]]})")); }),
              HasSubstr("whole number"));
}

}  // namespace
}  // namespace puzzlebench::samegame
