#include "cli/terminal.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cpu/common/strings.hpp"

namespace puzzlebench::cli {
namespace {

constexpr std::size_t column_gap = 2;
constexpr std::size_t narrowest_column = 12;
constexpr std::size_t bar_width = 24;
constexpr double between_redraws_s = 0.2;

bool takes_escape_codes(int descriptor) {
  return isatty(descriptor) != 0 && environment_variable("TERM") != "dumb";
}

/// The width of the terminal on `descriptor`, or else `COLUMNS`, or else 80.
std::size_t terminal_width(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
  const std::size_t columns =
      std::strtoul(std::string(environment_variable("COLUMNS")).c_str(), nullptr, 10);
  return columns > 0 ? columns : 80;
}

/// The characters of printable text. Each is taken to be one column wide.
std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  for (; !text.empty(); text.remove_prefix(characters.back().size())) {
    characters.emplace_back(text.substr(0, std::max<std::size_t>(1, character_length(text))));
  }
  return characters;
}

std::size_t width_of(std::string_view text) { return characters_of(text).size(); }

/// Names often differ only at the end, so it is the middle that goes.
std::string shortened(std::string_view text, std::size_t width) {
  std::vector<std::string> characters = characters_of(text);
  if (characters.size() <= width) return std::string(text);
  if (width < 3) return "";
  const auto head = static_cast<std::ptrdiff_t>((width - 2) / 2);
  const auto tail = static_cast<std::ptrdiff_t>(width - 2) - head;
  characters.insert(characters.erase(characters.begin() + head, characters.end() - tail), "..");
  return join(characters, "");
}

/// How many different cells a column has, once they are shortened.
std::size_t different_cells(const std::vector<std::vector<std::string>>& rows, std::size_t column,
                            std::size_t width) {
  std::set<std::string> cells;
  for (const auto& row : rows) cells.insert(shortened(row[column], width));
  return cells.size();
}

std::vector<std::size_t> column_widths(const std::vector<Column>& columns,
                                       const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(columns.size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  const std::size_t total =
      std::accumulate(widths.begin(), widths.end(), column_gap * (columns.size() - 1));
  std::size_t excess = total - std::min(total, terminal_width(STDOUT_FILENO));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!columns[i].may_shrink || widths[i] <= narrowest_column) continue;
    std::size_t cut = std::min(excess, widths[i] - narrowest_column);
    // A line that is too long is better than two names that read alike.
    const std::size_t names = different_cells(rows, i, widths[i]);
    while (different_cells(rows, i, widths[i] - cut) < names) --cut;
    widths[i] -= cut;
    excess -= cut;
  }
  return widths;
}

void draw(const std::string& text) { static_cast<void>(std::fputs(text.c_str(), stderr)); }

}  // namespace

bool output_takes_colour() {
  return takes_escape_codes(STDOUT_FILENO) && environment_variable("NO_COLOR").empty();
}

std::string format_table(const std::vector<Column>& columns,
                         std::vector<std::vector<std::string>> rows) {
  std::vector<std::string>& titles = *rows.emplace(rows.begin(), columns.size());
  std::ranges::transform(columns, titles.begin(), &Column::title);
  for (auto& row : rows) std::ranges::transform(row, row.begin(), printable);
  const std::vector<std::size_t> widths = column_widths(columns, rows);

  std::string table;
  bool bold = output_takes_colour();
  for (auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = shortened(row[i], widths[i]);
      const std::string padding(widths[i] - width_of(cell), ' ');
      row[i] = columns[i].right_aligned ? padding + cell : cell + padding;
    }
    std::string line = join(row, std::string(column_gap, ' '));
    line.erase(line.find_last_not_of(' ') + 1);
    table += bold ? fmt::format("\x1b[1m{}\x1b[0m\n", line) : line + '\n';
    bold = false;
  }
  return table;
}

std::string format_paragraph(std::string_view text) {
  const std::size_t width = terminal_width(STDOUT_FILENO);
  const std::string shown = printable(text);
  std::vector<std::string> lines;
  for (const std::string_view word : split(shown, ' ')) {
    if (!lines.empty() && width_of(lines.back()) + 1 + width_of(word) <= width) {
      lines.back() += fmt::format(" {}", word);
    } else {
      lines.push_back(fmt::format("{}{}", lines.empty() ? "" : "  ", word));
    }
  }
  return join(lines, "\n") + '\n';
}

ProgressBar::ProgressBar() : enabled_(takes_escape_codes(STDERR_FILENO)) {}

void ProgressBar::show(double fraction, std::string_view label) {
  if (!enabled_ || seconds_since(last_drawn_) < between_redraws_s) return;
  last_drawn_ = Clock::now();
  visible_ = true;
  fraction = std::clamp(fraction, 0.0, 1.0);
  std::string bar(static_cast<std::size_t>(fraction * bar_width), '#');
  bar.resize(bar_width, '-');
  const std::string line = fmt::format("[{}] {:3.0f}% {:3.0f}s  {}", bar, 100 * fraction,
                                       seconds_since(start_), printable(label));
  draw(fmt::format("\r{}\x1b[K", shortened(line, terminal_width(STDERR_FILENO) - 1)));
}

void ProgressBar::erase() {
  if (visible_) draw("\r\x1b[K");
  visible_ = false;
}

}  // namespace puzzlebench::cli
