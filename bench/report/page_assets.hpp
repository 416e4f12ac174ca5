// The text of page.css and page.js.
#pragma once

namespace puzzlebench::bench::detail {

extern const char* const page_style;
extern const char* const page_script;

}  // namespace puzzlebench::bench::detail
