#pragma once

#include <string>
#include <string_view>

#include "cpu/common/strings.hpp"

namespace puzzlebench::bench::detail {

/// `text` made safe for an element's content or a quoted attribute.
[[nodiscard]] inline std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    switch (c) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      case '\'':
        html += "&#39;";
        break;
      default:
        html += c;
    }
  }
  return html;
}

}  // namespace puzzlebench::bench::detail
