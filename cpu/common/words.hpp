// Taking a line apart, as people and spreadsheets write it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

/// The characters that spreadsheets put between cells.
inline constexpr std::string_view field_separators = ",;\t";

/// The words of a line, between any run of blanks, separators and quotes.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view line);

/// Those words with nothing between them.
[[nodiscard]] std::string join_words(std::string_view line);

/// For a file of numbers, whether a line at its top is a title or a header: at least half its words
/// start with a letter. With fewer, it is more likely data with a slip in it.
[[nodiscard]] bool is_title(std::string_view line);

/// The fields of a line that has no separator inside a field, without their blanks and quotes.
[[nodiscard]] std::vector<std::string_view> split_fields(std::string_view line);

/// Such as `#N/A`, which looks like a comment.
[[nodiscard]] bool starts_with_spreadsheet_error(std::string_view text);

}  // namespace puzzlebench
