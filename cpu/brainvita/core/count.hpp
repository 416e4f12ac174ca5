#pragma once

#include <cstdint>
#include <span>

#include <boost/multiprecision/cpp_int.hpp>

namespace puzzlebench::brainvita::detail {

/// No game has over 63 jumps, nor a position over 192 to choose from, and 192^63 is below 2^478. So
/// every count fits, and the type would throw if one did not.
using Count = boost::multiprecision::checked_uint512_t;

/// `words` has the least significant first.
[[nodiscard]] inline Count count_in(std::span<const std::uint64_t> words) {
  Count count = 0;
  for (std::size_t i = words.size(); i-- > 0;) count = (count << 64U) | words[i];
  return count;
}

}  // namespace puzzlebench::brainvita::detail
