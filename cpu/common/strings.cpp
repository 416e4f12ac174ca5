#include "cpu/common/strings.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

namespace puzzlebench {

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string to_upper(std::string_view text) {
  std::string raised(text);
  for (char& c : raised) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return raised;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string> split_names(std::string_view list, const std::vector<std::string>& known) {
  std::vector<std::string> names;
  for (;;) {
    std::size_t length = std::min(list.size(), list.find(','));
    for (const std::string& name : known) {
      if (list == name || list.starts_with(name + ',')) length = std::max(length, name.size());
    }
    names.emplace_back(trim(list.substr(0, length)));
    if (length == list.size()) return names;
    list.remove_prefix(length + 1);
  }
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) joined += separator;
    joined += pieces[i];
  }
  return joined;
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value == nullptr ? "" : value;
}

std::size_t count_of(char mark, std::string_view text) {
  // Sums that fit a byte let the compiler take a whole vector at once.
  constexpr std::size_t run = 192;
  std::size_t count = 0;
  for (; text.size() >= run; text.remove_prefix(run)) {
    std::uint8_t some = 0;
    for (std::size_t i = 0; i < run; ++i)
      some = static_cast<std::uint8_t>(some + (text[i] == mark ? 1 : 0));
    count += some;
  }
  return count + std::ranges::count(text, mark);
}

std::optional<double> to_real(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole_text = error == std::errc() && end == text.data() + text.size();
  return is_whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::size_t character_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) >> 6U) == 2; };
  const bool whole =
      text.size() >= length && std::ranges::all_of(text.substr(1, length - 1), continues);
  if (!whole) return 0;
  // These second bytes would make an overlong form, a surrogate or a code beyond Unicode.
  const auto second = static_cast<unsigned char>(text[1]);
  const bool is_too_low = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
  const bool is_too_high = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);
  return is_too_low || is_too_high ? 0 : length;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const auto lead = static_cast<unsigned char>(text.front());
    const bool c1_control =
        length == 2 && lead == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0;
    if (length == 0 || lead < 0x20 || lead == 0x7f || c1_control) {
      shown += fmt::format("\\x{:02x}", lead);
      text.remove_prefix(1);
    } else {
      shown += text.substr(0, length);
      text.remove_prefix(length);
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t most_bytes = 100;
  return fmt::format("'{}{}'", printable(text.substr(0, most_bytes)),
                     text.size() > most_bytes ? "..." : "");
}

}  // namespace puzzlebench
