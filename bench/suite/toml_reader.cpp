#include "bench/suite/toml_reader.hpp"

namespace puzzlebench::bench::detail {

std::string to_text(const toml::node& node, std::string_view key) {
  const auto text = node.value_exact<std::string>();
  if (!text || text->empty())
    throw InputError(fmt::format("{} must be text in quotes, and not empty", key));
  if (text->find('\0') != std::string::npos)
    throw InputError(fmt::format("{} has a null character", key));
  return *text;
}

bool to_flag(const toml::node& node, std::string_view key) {
  if (const auto flag = node.value_exact<bool>()) return *flag;
  throw InputError(fmt::format("{} must be true or false", key));
}

std::string to_word(const toml::node& node, std::string_view key) {
  if (const auto text = node.value_exact<std::string>()) return *text;
  if (const auto whole = node.value_exact<std::int64_t>()) return fmt::format("{}", *whole);
  if (const auto real = node.value_exact<double>()) return fmt::format("{}", *real);
  if (const auto flag = node.value_exact<bool>()) return fmt::format("{}", *flag);
  throw InputError(fmt::format("{} must be text, a number, true or false", printable(key)));
}

std::vector<std::string> to_words(const toml::node& node, std::string_view key) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return {to_word(node, key)};
  if (list->empty()) throw InputError(fmt::format("{} is an empty list", printable(key)));
  std::vector<std::string> words;
  for (const toml::node& item : *list) words.push_back(to_word(item, key));
  return words;
}

toml::table parse_toml(const TextFile& file) {
  file.for_each_line([&](Line line) {
    constexpr int most_dots = 1000;  // Each may nest a table, and toml++ recurses through them.
    if (std::ranges::count(line.text, '.') > most_dots)
      throw file.error(line.number,
                       fmt::format("the line is past the limit of {} dots", most_dots));
  });
  try {
    return toml::parse(file.text());
  } catch (const toml::parse_error& error) {
    throw file.error(static_cast<int>(error.source().begin.line),
                     fmt::format("not valid TOML: {}", printable(error.description())));
  }
}

}  // namespace puzzlebench::bench::detail
