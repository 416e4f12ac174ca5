#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "cpu/common/text_stream.hpp"

namespace puzzlebench::twice_largest {

/// Reads a list of 64-bit integers of any length, and hands it over in pieces. It may be in
/// brackets. `warn` hears of a first line or cell that is left out, but may be meant as part of
/// the list. Throws InputError, naming the line
/// and the index.
void read_values(TextStream& text, const std::function<void(std::span<const std::int64_t>)>& take,
                 const std::function<void(std::string_view)>& warn = {});

}  // namespace puzzlebench::twice_largest
