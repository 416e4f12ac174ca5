#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "bench/suite/toml.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::bench::detail {

[[nodiscard]] inline int line_of(const toml::node& node) {
  return static_cast<int>(node.source().begin.line);
}

/// Reads the values of one table, with errors that name their line.
class TableReader {
 public:
  TableReader(const TextFile& file, const toml::table& table, std::string_view kind,
              std::initializer_list<std::string_view> known_keys)
      : file_(file), table_(table), kind_(kind) {
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known_keys, key.str()) != known_keys.end()) continue;
      throw file.error(line_of(node),
                       fmt::format("unknown key {}; choose from {}", quote(key.str()),
                                   join({known_keys.begin(), known_keys.end()})));
    }
  }

  /// Returns `convert(node)` if the key is there. `convert` may throw InputError.
  template <class Convert>
  [[nodiscard]] auto get(std::string_view key, Convert convert) const {
    const toml::node* node = table_.get(key);
    try {
      return node == nullptr ? std::nullopt : std::optional(convert(*node, key));
    } catch (const InputError& error) {
      throw file_.error(line_of(*node), error.what());
    }
  }

  template <class Convert>
  [[nodiscard]] auto require(std::string_view key, Convert convert) const {
    if (auto value = get(key, convert)) return *value;
    throw file_.error(line_of(table_), fmt::format("the {} has no {}", kind_, key));
  }

 private:
  const TextFile& file_;
  const toml::table& table_;
  std::string_view kind_;
};

// These convert for a TableReader.
[[nodiscard]] std::string to_text(const toml::node& node, std::string_view key);
[[nodiscard]] bool to_flag(const toml::node& node, std::string_view key);
/// A plain value, as it would be typed on a command line.
[[nodiscard]] std::string to_word(const toml::node& node, std::string_view key);
[[nodiscard]] std::vector<std::string> to_words(const toml::node& node, std::string_view key);

/// Throws InputError.
[[nodiscard]] toml::table parse_toml(const TextFile& file);

}  // namespace puzzlebench::bench::detail
