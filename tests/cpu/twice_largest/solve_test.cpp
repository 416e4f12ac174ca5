#include "cpu/twice_largest/solve.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "cpu/twice_largest/digits.hpp"
#include "kernels/random.hpp"
#include "tests/support/errors.hpp"

namespace puzzlebench::twice_largest {
namespace {

using Values = std::vector<std::int64_t>;

TEST(TwiceLargest, IsExactOverTheWhole64BitRange) {
  for (const auto& [values, index] :
       std::vector<std::pair<Values, int>>{{{2, 4, 1, 0}, 1},
                                           {{1, 2, 3, 4}, -1},
                                           {{7}, 0},
                                           {{INT64_MIN}, 0},
                                           {{-2, -3}, 0},
                                           {{4294967296, 1}, 0},
                                           {{INT64_MAX / 2, INT64_MAX}, 1},
                                           {{(INT64_MAX / 2) + 1, INT64_MAX}, -1},
                                           {{INT64_MIN, INT64_MIN + 1}, 1}}) {
    for (const Backend backend : {Backend::reference, Backend::cpu})
      EXPECT_EQ(solve(values, backend), index);
    Values padded = values;
    padded.resize(40'000, INT64_MIN);
    if (values != Values{INT64_MIN}) {
      EXPECT_EQ(solve(padded), index);
    }
  }
}

TEST(TwiceLargest, DigitsAreReadUpToAnyOtherByteUnlessTheyOverflow) {
  Random random(2);
  const auto read = [](const std::string& text) {
    const auto [value, length] = detail::leading_digits((text + std::string(24, '7')).c_str());
    return std::pair(value, length);
  };
  for (int round = 0; round < 20'000; ++round) {
    const auto value = static_cast<std::int64_t>(random.next() >> (1 + random.below(63)));
    const std::string digits = std::to_string(value);
    const auto other = static_cast<char>('9' + 1 + random.below(246));
    ASSERT_EQ(read(digits + other), std::pair(value, digits.size()));
  }
  for (const char* text : {" ", "9223372036854775808 ", "18446744073709551617 ", ""})
    EXPECT_EQ(read(text).second, 0U) << text;
}

TEST(TwiceLargest, EveryInstructionSetFindsTheLeadersWhereverTheyAre) {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    Values values(2 + random.below(round % 3 == 0 ? 70'000 : 300));
    for (std::int64_t& value : values) value = static_cast<std::int64_t>(random.below(100)) - 50;
    const std::size_t first = random.below(values.size());
    const std::size_t second = (first + 1 + random.below(values.size() - 1)) % values.size();
    values[first] = 1000;
    values[second] = std::array{500, 501, 1000}[random.below(3)];
    const std::size_t cut = random.below(values.size());
    for (const InstructionSet set : supported_instruction_sets()) {
      Leaders leaders(Backend::cpu, set);
      leaders.add(std::span(values).first(cut));
      leaders.add(std::span(values).subspan(cut));
      if (values[second] == 1000) {
        ASSERT_EQ(test::message_from([&] { return leaders.answer(); }),
                  "the largest number, 1000, is at index " +
                      std::to_string(std::min(first, second)) + " and again at index " +
                      std::to_string(std::max(first, second)));
      } else {
        ASSERT_EQ(leaders.answer(), values[second] == 500 ? static_cast<std::int64_t>(first) : -1);
      }
    }
  }
}

}  // namespace
}  // namespace puzzlebench::twice_largest
