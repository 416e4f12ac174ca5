#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "cpu/sliding/core/board.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::sliding {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;

/// Reads one or more boards, in any of the forms that docs/sliding.md lists. `shape`, if given, is
/// every board's. `warn` hears of a reading that may not be the one meant. Throws InputError.
[[nodiscard]] std::vector<Board> read_boards(
    const TextFile& file, std::optional<Shape> shape = std::nullopt,
    const std::function<void(std::string_view)>& warn = {});

/// Reads bare grids of one shape, and no other form. Throws InputError.
[[nodiscard]] std::vector<Board> read_grids(const TextFile& file, Shape shape);

}  // namespace puzzlebench::sliding
