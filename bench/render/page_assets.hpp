// The text of page.css, page.js and figure.css.
#pragma once

namespace puzzlebench::bench::detail {

extern const char* const page_style;
extern const char* const page_script;
extern const char* const figure_style;

}  // namespace puzzlebench::bench::detail
