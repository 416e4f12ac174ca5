#pragma once

#include <string>

#include "bench/render/document.hpp"

namespace puzzlebench::bench {

/// One page that needs no other file and no network. Only sorting and filtering need scripts.
[[nodiscard]] std::string to_html(const Report& report);

}  // namespace puzzlebench::bench
