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
  // XML, and so SVG, has no place for the last two codes of the first plane.
  for (const std::string_view code : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
    for (auto at = html.find(code); at != std::string::npos; at = html.find(code, at))
      html.replace(at, code.size(), "&#xfffd;");
  }
  return html;
}

}  // namespace puzzlebench::bench::detail
