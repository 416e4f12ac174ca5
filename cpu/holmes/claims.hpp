#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cpu/common/text_file.hpp"
#include "cpu/holmes/game.hpp"

namespace puzzlebench::holmes {

/// What someone says of a game. Whatever is left out is not claimed.
struct Claim {
  std::optional<std::int64_t> enola_mistakes;
  std::optional<std::int64_t> sherlock_mistakes;
  std::optional<std::int64_t> total;
  std::optional<std::vector<std::int64_t>> mistakes;
  std::optional<std::string> winner;  ///< In small letters.
};

/// Reads a claim a line, in either text form or as JSON. Throws InputError.
[[nodiscard]] std::vector<Claim> read_claims(const TextFile& file);

/// The first way in which a claim departs from the analysis.
[[nodiscard]] std::optional<std::string> fault_in(const Claim& claim, const Analysis& analysis);

}  // namespace puzzlebench::holmes
