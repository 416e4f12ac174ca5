#pragma once

#include <string>
#include <vector>

#include "bench/render/document.hpp"

namespace puzzlebench::bench {

struct SvgFile {
  std::string name;  ///< Only small letters, digits and dashes, and then `.svg`. No two are alike.
  std::string text;
};

/// Each of the report's charts with its title and legend, on white, needing no other file.
[[nodiscard]] std::vector<SvgFile> to_svg_files(const Report& report);

}  // namespace puzzlebench::bench
