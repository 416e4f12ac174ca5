// Several algorithms and instruction sets within one case.
#include <gmock/gmock.h>

#include "cpu/common/instruction_set.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

Finished run_triangle(const Sandbox& box, const std::string& flag, const std::string& names) {
  box.write(
      "s.toml",
      R"(case = [{ name = 'c', game = 'brainvita', workload = 'enumerate', options = { board = 'triangle15' } }])");
  return box.run(
      {"run", "s.toml", flag, names, "--backend", "cpu", "--budget", "0.01", "--out", "r"});
}

TEST(Axes, EachAlgorithmGetsARowAndComparePairsThem) {
  const Sandbox box;
  EXPECT_THAT(run_triangle(box, "--algorithm", "dense,frontier").out,
              testing::StartsWith("brainvita enumerate: "));
  const auto rows = box.csv("r/summary.csv");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0],
              IsSupersetOf(CsvRow{{"case", "c"}, {"algorithm", "dense"}, {"status", "ok"}}));
  EXPECT_THAT(rows[1],
              IsSupersetOf(CsvRow{{"case", "c"}, {"algorithm", "frontier"}, {"status", "ok"}}));

  const auto pairs = parse_csv(box.run({"compare", "r", "--algorithm", "dense,frontier"}).out);
  ASSERT_EQ(pairs.size(), 1U);
  EXPECT_EQ(pairs[0].at("interleaved"), "true");
  // `compare` works from the samples as they were written, to nine digits.
  EXPECT_NEAR(std::stod(pairs[0].at("a_s")) / std::stod(rows[0].at("median_s")), 1, 1e-7);
  EXPECT_NEAR(std::stod(pairs[0].at("b_s")) / std::stod(rows[1].at("median_s")), 1, 1e-7);
  EXPECT_THAT(box.run({"compare", "r", "--algorithm", "dense,magic"}).err, HasSubstr("magic"));
  EXPECT_THAT(run_triangle(Sandbox(), "--algorithm", "dense,magic").err,
              HasSubstr("unknown algorithm 'magic'"));
}

TEST(Axes, EachInstructionSetGetsARowAndOneThatIsLackingIsSkipped) {
  const Sandbox box;
  ASSERT_EQ(run_triangle(box, "--instruction-set", "portable,sse4,avx2,avx512").code, 0);
  const auto rows = box.csv("r/summary.csv");
  ASSERT_EQ(rows.size(), 4U);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(rows[i].at("instruction_set"), instruction_set_names[static_cast<InstructionSet>(i)]);
    EXPECT_EQ(rows[i].at("status"), i < supported_instruction_sets().size() ? "ok" : "skipped");
  }
  const std::string best = instruction_set_names[best_instruction_set()];
  if (best == "portable") return;
  EXPECT_THAT(
      parse_csv(box.run({"compare", "r", "--instruction-set", "portable," + best}).out).at(0),
      IsSupersetOf(CsvRow{{"baseline_setting", "portable"}, {"setting", best}}));
}

TEST(Axes, AGamesCommandTakesOneInstructionSet) {
  const Sandbox box;
  EXPECT_EQ(box.run({"twice-largest", "solve", "--instruction-set", "portable"}, "1 9").out, "1\n");
  EXPECT_EQ(box.run({"twice-largest", "solve", "--instruction-set", "avx512"}, "1 9").code,
            best_instruction_set() == InstructionSet::avx512 ? 0 : 3);
  EXPECT_EQ(box.run({"twice-largest", "solve", "--instruction-set", "mmx"}, "1 9").code, 2);
}

}  // namespace
}  // namespace puzzlebench::test
