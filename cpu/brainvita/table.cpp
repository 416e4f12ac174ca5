#include "cpu/brainvita/table.hpp"

#include <algorithm>
#include <limits>
#include <string_view>

#include <fmt/core.h>

#include "cpu/brainvita/board.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::brainvita {
namespace {

constexpr std::string_view header = "blanks,total,unique,similar,winning";

std::string to_csv(const Level& level) {
  return fmt::format("{},{},{},{},{}", level.blanks, level.total, level.unique, level.similar(),
                     level.winning ? std::to_string(*level.winning) : "");
}

bool is_header(const Line& line) {
  const std::string lower = to_lower(line.text);
  return split_fields(lower) == split_fields(header);
}

Level read_level(std::string_view line) {
  const auto fields = split_fields(line);
  if (fields.size() != 4 && fields.size() != 5) {
    throw InputError(fmt::format("expected 5 columns, found {}", fields.size()));
  }
  const auto count = [&](std::size_t column, std::string_view name) {
    return parse_count(fields[column], name, 0, std::numeric_limits<std::uint64_t>::max());
  };
  Level level{.blanks = static_cast<int>(parse_count(fields[0], "blanks", 0, max_cells)),
              .total = count(1, "total"),
              .unique = count(2, "unique"),
              .winning = std::nullopt};
  if (level.unique > level.total || count(3, "similar") != level.similar()) {
    throw InputError("similar is not total - unique");
  }
  if (fields.size() == 5 && !fields[4].empty()) level.winning = count(4, "winning");
  return level;
}

}  // namespace

std::uint64_t unique_positions(const Table& table) {
  std::uint64_t sum = 0;
  for (const Level& level : table) sum += level.unique;
  return sum;
}

std::string to_csv(const Table& table) {
  std::string csv = fmt::format("{}\n", header);
  for (const Level& level : table) csv += to_csv(level) + '\n';
  return csv;
}

Table read_table(const TextFile& file) {
  const std::vector<Line> lines = file.content_lines();
  auto line = std::ranges::find_if(lines, is_header);
  if (line == lines.end()) throw file.error(fmt::format("no line has the header {}", header));
  Table table;
  while (++line != lines.end()) {
    try {
      table.push_back(read_level(line->text));
    } catch (const InputError& error) {
      throw file.error(line->number, error.what());
    }
  }
  return table;
}

std::optional<std::string> first_difference(const Table& found, const Table& expected) {
  for (std::size_t i = 0; i < std::min(found.size(), expected.size()); ++i) {
    Level wanted = expected[i];
    if (!found[i].winning) wanted.winning.reset();
    if (found[i] != wanted) {
      return fmt::format("found the level {}, expected {}", to_csv(found[i]), to_csv(wanted));
    }
  }
  if (found.size() == expected.size()) return std::nullopt;
  return fmt::format("found {} levels, expected {}", found.size(), expected.size());
}

}  // namespace puzzlebench::brainvita
