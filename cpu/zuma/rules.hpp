// Zuma at its plainest. The reference, the verifier and the generator play by this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/common/names.hpp"

namespace puzzlebench::zuma {

inline constexpr std::size_t max_row = 95;
inline constexpr std::size_t max_hand = 32;
inline constexpr std::size_t max_colours = 26;

/// A group is three or more balls of one colour in a row. After an insertion, under `cascade`
/// groups vanish again and again, and under `single` exactly one does, if there is any, at the
/// player's choice.
enum class Rules : std::uint8_t { cascade, single };

inline constexpr Names<Rules, 2> rules_names{"rule set", {"cascade", "single"}};

/// Each ball is a capital letter, or else each is a digit.
using Balls = std::string;

class Puzzle {
 public:
  /// Takes letters of either case, or digits. Throws InputError on a mixture or any other
  /// character, past the limits, or if a row starts with a group under `cascade`.
  Puzzle(std::string_view row, std::string_view hand, Rules rules);

  [[nodiscard]] const Balls& row() const { return row_; }
  [[nodiscard]] const Balls& hand() const { return hand_; }
  [[nodiscard]] Rules rules() const { return rules_; }

 private:
  Balls row_;
  Balls hand_;
  Rules rules_;
};

struct Insertion {
  int position = 0;  ///< 0 is before the first ball.
  char colour = 'A';

  friend bool operator==(Insertion, Insertion) = default;
};

/// An insertion, and the row once any groups have vanished.
struct Step {
  Insertion insertion;
  Balls row;
};

[[nodiscard]] bool has_group(const Balls& row);

/// Every row that an insertion within the row can leave.
[[nodiscard]] std::vector<Balls> rows_after(Balls row, Insertion insertion, Rules rules);

/// Why the insertions do not empty the row, under any choice of groups, if they do not.
[[nodiscard]] std::optional<std::string> fault_in(const Puzzle& puzzle,
                                                  const std::vector<Insertion>& insertions);

}  // namespace puzzlebench::zuma
