#include "cpu/holmes/formats.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

#include <fmt/compile.h>

#include "cpu/common/json.hpp"

namespace puzzlebench::holmes {
namespace {

/// Steps through the lines that hold numbers, without copying or listing them.
class NumberLines {
 public:
  explicit NumberLines(const TextFile& file) : file_(file), rest_(file.text()) { advance(); }

  /// How many the line has: 1 or 2, or 0 at the end of the file.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::int64_t operator[](std::size_t i) const { return numbers_[i]; }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
  [[nodiscard]] InputError error(std::string_view cause) const { return file_.error(line_, cause); }

  void advance() {
    count_ = 0;
    for (int line = line_ + 1; count_ == 0 && !rest_.empty(); ++line) {
      if (!read_plain_pair()) read_any_line(line);
      if (count_ > 0) line_ = line;
    }
  }

 private:
  /// Nearly every line is two numbers with one space between. The text ends in a null character.
  bool read_plain_pair() {
    constexpr std::ptrdiff_t most_digits = 18;
    const char* next = rest_.data();
    for (std::size_t i = 0; i < 2; ++i) {
      const char* const first = next;
      std::int64_t number = 0;
      for (; *next >= '0' && *next <= '9' && next - first < most_digits; ++next)
        number = (10 * number) + (*next - '0');
      if (next == first || *next != (i == 0 ? ' ' : '\n')) return false;
      ++next;
      numbers_[i] = number;
    }
    rest_.remove_prefix(static_cast<std::size_t>(next - rest_.data()));
    count_ = 2;
    return true;
  }

  void read_any_line(int line) {
    std::string_view text = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
    text = text.substr(0, text.find('#'));
    file_.check_length({line, text});
    if (line_ == 0 && is_title(text)) return;
    for (const std::string_view word : split_words(text)) {
      const auto number = to_integer(word);
      if (!number) throw file_.error(line, fmt::format("{} is not a whole number", quote(word)));
      if (count_ == 2) throw file_.error(line, "the line has more than two numbers");
      numbers_[count_++] = *number;
    }
  }

  const TextFile& file_;
  std::string_view rest_;
  int line_ = 0;
  std::size_t count_ = 0;
  std::array<std::int64_t, 2> numbers_{};
};

int read_count(NumberLines& lines, std::string_view what, std::int64_t least, std::int64_t most) {
  if (lines.count() != 1)
    throw lines.error(fmt::format("{} where a line with {} should be",
                                  lines.count() == 0 ? "the file ends" : "there is a move", what));
  const std::int64_t count = lines[0];
  if (count < least || count > most)
    throw lines.error(fmt::format("{} is {}, and must be from {} to {}", what, count, least, most));
  lines.advance();
  return static_cast<int>(count);
}

Game read_moves(NumberLines& lines, int size, int count, Form form) {
  Game game{size, {}};
  game.moves.reserve(std::min<std::size_t>(count, (lines.bytes_left() / 4) + 2));
  std::vector<bool> used_cells(size + 1);
  std::vector<bool> used_tiles(size + 1);
  const auto use = [&](std::int64_t member, std::vector<bool>& used, const char* side) {
    if (member < 1 || member > size)
      throw lines.error(fmt::format("{} {} is out of range, since N is {}", side, member, size));
    if (used[member]) throw lines.error(fmt::format("{} {} is used twice", side, member));
    used[member] = true;
    return static_cast<std::int32_t>(member);
  };
  const std::size_t cell_place = form == Form::codejam ? 1 : 0;
  for (; std::ssize(game.moves) < count; lines.advance()) {
    if (lines.count() != 2)
      throw lines.error(
          fmt::format("too few moves: the game has {} of its {}{}", game.moves.size(), count,
                      lines.count() == 1 ? ", and this line has only one number" : ""));
    game.moves.push_back({use(lines[cell_place], used_cells, "cell"),
                          use(lines[1 - cell_place], used_tiles, "tile")});
  }
  if (lines.count() == 2)
    throw lines.error(fmt::format("too many moves: the game should end after {}", count));
  return game;
}

/// Both forms start with two lines of one number. Only Code Jam's has a third, straight after the
/// moves that the second calls for, or else has just one game.
Form detect_form(const TextFile& file) {
  NumberLines lines(file);
  if (lines.count() == 0) throw file.error("there is no game");
  const std::int64_t first = lines[0];
  const bool starts_with_a_move = lines.count() == 2;
  if (!starts_with_a_move) lines.advance();
  if (lines.count() == 2) {
    throw lines.error(
        fmt::format("the file lacks the N line{}: it must start with N, the number of cells, and "
                    "R, the number of moves, on a line each",
                    starts_with_a_move ? " and the R line" : ""));
  }
  const std::int64_t second = lines[0];
  if (first == 1) return second > 1 ? Form::codejam : Form::comp305;
  // Code Jam's first game is whole, so it has no member above its number of moves.
  std::int64_t moves = 0;
  for (lines.advance(); lines.count() == 2 && std::max(lines[0], lines[1]) <= second;
       lines.advance())
    ++moves;
  return lines.count() == 1 && (moves == second || second > first) ? Form::codejam : Form::comp305;
}

Claim claim_from_json(const nlohmann::json& object) {
  Claim claim{whole_number_at(object, "enola_mistakes"),
              whole_number_at(object, "sherlock_mistakes"), whole_number_at(object, "total"),
              std::nullopt, std::nullopt};
  if (object.contains("winner")) claim.winner = object["winner"].get<std::string>();
  if (!object.contains("mistakes")) return claim;
  claim.mistakes.emplace();
  for (const auto& number : as_list(object["mistakes"], "mistakes"))
    claim.mistakes->push_back(whole_number(number, "a move's number"));
  return claim;
}

Claim claim_from_text(const std::string& line, std::size_t index) {
  const std::size_t colon = line.find(':');
  const std::string label = join_words(line.substr(0, colon));
  const auto words =
      split_words(std::string_view(line).substr(std::min(colon, line.size() - 1) + 1));
  Claim claim;
  if (label == "totalmistake" && words.size() == 1) claim.total = to_integer(words[0]);
  if (label == fmt::format("case#{}", index + 1) && words.size() == 2 && to_integer(words[0]) &&
      to_integer(words[1])) {
    claim.enola_mistakes = to_integer(words[0]);
    claim.sherlock_mistakes = to_integer(words[1]);
  }
  return claim;
}

}  // namespace

Input read_games(const TextFile& file, Form form) {
  Input input{form == Form::automatic ? detect_form(file) : form, {}};
  NumberLines lines(file);
  const bool is_batch = input.form == Form::codejam;
  const int count = is_batch ? read_count(lines, "T, the number of games,", 1, max_size) : 1;
  while (std::ssize(input.games) < count) {
    const int size = read_count(lines, "N, the number of cells,", 1, max_size);
    const int moves = is_batch ? size : read_count(lines, "R, the number of moves,", 0, size);
    input.games.push_back(read_moves(lines, size, moves, input.form));
  }
  if (lines.count() > 0) throw lines.error("there is more after the last game");
  return input;
}

std::string write_games(const Input& input) {
  const bool is_batch = input.form == Form::codejam;
  std::string text = is_batch ? fmt::format("{}\n", input.games.size()) : "";
  for (const Game& game : input.games) {
    text += is_batch ? fmt::format("{}\n", game.size)
                     : fmt::format("{}\n{}\n", game.size, game.moves.size());
    for (const auto [cell, tile] : game.moves)
      fmt::format_to(std::back_inserter(text), FMT_COMPILE("{} {}\n"), is_batch ? tile : cell,
                     is_batch ? cell : tile);
  }
  return text;
}

std::string write_answer(Form form, std::size_t index, const Analysis& analysis) {
  if (form != Form::codejam) return fmt::format("Total Mistake: {}\n", analysis.mistakes.size());
  return fmt::format("Case #{}: {} {}\n", index + 1, analysis.enola_mistakes(),
                     analysis.sherlock_mistakes());
}

std::vector<Claim> read_claims(const TextFile& file) {
  std::vector<Line> lines;
  file.for_each_line([&](Line line) {  // Here # need not start a comment.
    if (!trim(line.text).starts_with('{')) file.check_length(line);
    if (line.text.find_first_not_of(" \t,;\"") != std::string::npos &&
        !trim(line.text).starts_with('#'))
      lines.push_back(line);
  });
  std::vector<Claim> claims;
  for (const auto& [number, raw] : with_objects_joined(lines)) {
    const std::string line = to_lower(trim(raw));
    const bool is_explanation = !claims.empty() && raw.starts_with("  ") &&
                                !line.starts_with('{') && !line.starts_with("case");
    if (is_explanation) continue;
    claims.push_back(line.starts_with('{') ? read_json(file, number, line, claim_from_json)
                                           : claim_from_text(line, claims.size()));
    const Claim& claim = claims.back();
    if (!claim.total && !claim.mistakes && !(claim.enola_mistakes && claim.sherlock_mistakes))
      throw file.error(number,
                       fmt::format("this is not `Total Mistake: K`, `Case #{}: A B` or their JSON",
                                   claims.size()));
  }
  return claims;
}

std::optional<std::string> fault_in(const Claim& claim, const Analysis& analysis) {
  const std::array figures{
      std::tuple(claim.enola_mistakes, analysis.enola_mistakes(), "Enola's mistakes"),
      std::tuple(claim.sherlock_mistakes, analysis.sherlock_mistakes(), "Sherlock's mistakes"),
      std::tuple(claim.total, std::int64_t{std::ssize(analysis.mistakes)}, "the mistakes")};
  for (const auto& [claimed, found, words] : figures) {
    if (claimed && *claimed != found)
      return fmt::format("{} number {}, not {}", words, found, *claimed);
  }
  if (claim.mistakes &&
      !std::ranges::equal(*claim.mistakes, analysis.mistakes, {}, {}, &Mistake::number))
    return "the mistakes fall at other moves";
  const std::string winner = analysis.enola_wins ? "enola" : "sherlock";
  if (claim.winner.value_or(winner) != winner) return "the winner is " + winner;
  return std::nullopt;
}

}  // namespace puzzlebench::holmes
