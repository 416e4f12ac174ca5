#pragma once

#include <string>

#include "bench/render/document.hpp"

namespace puzzlebench::bench {

/// GitHub's flavour. Curves become tables, and charts of what a table already says are left out.
[[nodiscard]] std::string to_markdown(const Report& report);

}  // namespace puzzlebench::bench
