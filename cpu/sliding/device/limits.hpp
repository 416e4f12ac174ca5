#pragma once

#include "cpu/common/backend.hpp"
#include "cpu/sliding/core/board.hpp"

namespace puzzlebench::sliding::detail {

/// Throws UnavailableError unless a device can search a board of this shape.
void check_suits_device(Shape shape, Backend backend);

}  // namespace puzzlebench::sliding::detail
