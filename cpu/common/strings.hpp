#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlebench {

/// `text` without spaces, tabs or line ends at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// These change ASCII letters only, whatever the locale.
[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string to_upper(std::string_view text);

/// Whether it has both capital and small letters.
[[nodiscard]] inline bool mixes_cases(std::string_view text) {
  return to_lower(text) != text && to_upper(text) != text;
}

/// The pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// The names in a list with commas. One of `known` is kept whole even if it has a comma.
[[nodiscard]] std::vector<std::string> split_names(std::string_view list,
                                                   const std::vector<std::string>& known);

[[nodiscard]] std::string join(const std::vector<std::string>& pieces,
                               std::string_view separator = ", ");

/// Empty if it is not set.
[[nodiscard]] std::string_view environment_variable(const char* name);

[[nodiscard]] std::size_t count_of(char mark, std::string_view text);

/// Whether it is one or more digits, and nothing else.
[[nodiscard]] inline bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The number that is the whole of `text`, if there is one.
[[nodiscard]] inline std::optional<std::int64_t> to_integer(std::string_view text) {
  if (text.size() == 1 && text[0] >= '0' && text[0] <= '9')
    return text[0] - '0';  // As most cells are.
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}
/// The same for a finite number with any fraction or exponent.
[[nodiscard]] std::optional<double> to_real(std::string_view text);

/// The bytes in the UTF-8 character that starts `text`, or 0 if no valid one does.
[[nodiscard]] std::size_t character_length(std::string_view text);

/// `text` with control characters and invalid UTF-8 written as `\xNN`, so that a terminal shows it
/// and does not obey it.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text for a message: printable, in quotes, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace puzzlebench
