#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cpu/common/names.hpp"
#include "cpu/text/text_file.hpp"
#include "cpu/text/text_stream.hpp"

namespace puzzlebench::twice_largest {

/// Reads a list of 64-bit integers of any length, and hands it over in pieces. It may be in
/// brackets. `warn` hears of a first line or cell that is left out, but may be meant as part of
/// the list. Throws InputError, naming the line and the index.
void read_values(TextStream& text, const std::function<void(std::span<const std::int64_t>)>& take,
                 const std::function<void(std::string_view)>& warn = {});

enum class Form : std::uint8_t {
  automatic,
  list,     ///< All the numbers are one list.
  counted,  ///< A count of lists, or of the numbers in a list, comes before them.
};

inline constexpr Names<Form, 3> form_names{"input form", {"auto", "list", "counted"}};

/// A larger file is streamed as one list, unless it is said to be `counted`.
inline constexpr std::size_t max_batch_bytes = max_line_bytes;

/// Reads one or more lists, in any of the forms that docs/twice-largest.md gives. Throws
/// InputError.
[[nodiscard]] std::vector<std::vector<std::int64_t>> read_lists(
    const TextFile& file, Form form = Form::automatic,
    const std::function<void(std::string_view)>& warn = {});

namespace detail {

/// Reads one list from some lines of a file.
[[nodiscard]] std::vector<std::int64_t> values_on(
    const TextFile& file, std::span<const Line> lines,
    const std::function<void(std::string_view)>& warn);

}  // namespace detail

}  // namespace puzzlebench::twice_largest
