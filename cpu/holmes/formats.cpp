#include "cpu/holmes/formats.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <iterator>
#include <numeric>

#include <fmt/compile.h>

#include "cpu/common/page_buffer.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/text/json.hpp"
#include "cpu/text/titles.hpp"
#include "cpu/text/words.hpp"

namespace puzzlebench::holmes {
namespace {

/// Nearly every line is two numbers with one space between. Returns the next line, or null if this
/// is no such line. The text ends in a null character.
const char* after_plain_pair(const char* next, std::array<std::int64_t, 2>& numbers) {
  constexpr std::ptrdiff_t most_digits = 18;
  for (std::size_t i = 0; i < 2; ++i) {
    const char* const first = next;
    std::int64_t number = 0;
    for (; *next >= '0' && *next <= '9' && next - first < most_digits; ++next)
      number = (10 * number) + (*next - '0');
    if (next == first || *next != (i == 0 ? ' ' : '\n')) return nullptr;
    ++next;
    numbers[i] = number;
  }
  return next;
}

/// Steps through the lines that hold numbers, without copying or listing them.
class NumberLines {
 public:
  explicit NumberLines(const TextFile& file) : file_(file), rest_(file.text()) { advance(); }

  /// How many the line has: 1 or 2, or 0 at the end of the file.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::int64_t operator[](std::size_t i) const { return numbers_[i]; }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
  [[nodiscard]] InputError error(std::string_view cause) const { return file_.error(line_, cause); }

  /// What follows the line in hand.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Steps over so many of those lines, to the next that holds numbers.
  void skip(int lines, std::size_t bytes) {
    line_ += lines;
    rest_.remove_prefix(bytes);
    advance();
  }

  void advance() {
    count_ = 0;
    for (int line = line_ + 1; count_ == 0 && !rest_.empty(); ++line) {
      if (is_in_output_ || !read_plain_pair()) read_any_line(line);
      if (count_ > 0) line_ = line;
    }
  }

 private:
  bool read_plain_pair() {
    // NOLINTNEXTLINE(*-stringview-data-usage): the text ends in a null character.
    const char* const end = after_plain_pair(rest_.data(), numbers_);
    if (end == nullptr) return false;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    count_ = 2;
    return true;
  }

  void read_any_line(int line) {
    std::string_view text = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
    text = file_.before_comment({line, text});
    is_in_output_ = examples_.leaves_out(text);
    if (is_in_output_ || is_separator({line, text})) return;
    if (line_ == 0 || std::ranges::any_of(text, is_letter)) {
      // A title comes before a game, and so before a line of one number.
      const std::string_view below = trim(rest_).substr(0, trim(rest_).find('\n'));
      if ((line_ == 0 || split_words(below).size() == 1 || std::ranges::any_of(below, is_letter)) &&
          is_title(text, below))
        return;
    }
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
  WorkedExamples examples_;
  bool is_in_output_ = false;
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

/// Refuses a cell or a tile that is out of range, or used before.
class UsedMembers {
 public:
  explicit UsedMembers(int size) : size_(size), used_cells_(size + 1), used_tiles_(size + 1) {}

  /// `error(cause)` makes the exception.
  Move play(std::int64_t cell, std::int64_t tile, const auto& error) {
    const auto use = [&](std::int64_t member, std::vector<bool>& used, const char* side) {
      if (member < 1 || member > size_)
        throw error(fmt::format("{} {} is out of range, since N is {}", side, member, size_));
      if (used[member]) throw error(fmt::format("{} {} is used twice", side, member));
      used[member] = true;
      return static_cast<std::int32_t>(member);
    };
    return {use(cell, used_cells_, "cell"), use(tile, used_tiles_, "tile")};
  }

 private:
  int size_;
  std::vector<bool> used_cells_;
  std::vector<bool> used_tiles_;
};

Game game_from_json(const nlohmann::json& object) {
  const std::int64_t size = whole_number(object.at("size"), "size");
  if (size < 1 || size > max_size)
    throw InputError(fmt::format("size must be from 1 to {}", max_size));
  Game game{static_cast<int>(size), {}};
  UsedMembers board(game.size);
  for (const nlohmann::json& move : as_list(object.at("moves"), "moves"))
    game.moves.push_back(board.play(whole_number(move.at("cell"), "a cell"),
                                    whole_number(move.at("tile"), "a tile"),
                                    [](const std::string& cause) { return InputError(cause); }));
  return game;
}

/// Whether no two moves have the same member, which is within the size.
bool are_distinct(const Game& game, std::int32_t Move::* member) {
  constexpr std::size_t moves_per_task = 32768;
  const PageBuffer memory(game.size + 1);
  const std::span<std::uint8_t> is_used = memory.as<std::uint8_t>();
  for_each_range(game.moves.size(), moves_per_task, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i)
      std::atomic_ref(is_used[game.moves[i].*member]).store(1, std::memory_order_relaxed);
  });
  return std::reduce(is_used.begin(), is_used.end(), 0) == std::ssize(game.moves);
}

/// Reads a long game on many threads, if it is all plain lines with no fault. `lines` is at its
/// first move.
bool read_plain_moves(NumberLines& lines, Game& game, std::size_t count, std::size_t cell_place) {
  constexpr std::size_t least_moves = 65536;
  constexpr std::size_t piece_bytes = std::size_t{128} << 10U;
  if (count < least_moves || lines.count() != 2 || arena_threads() == 1) return false;
  const std::string_view text =
      lines.rest().substr(0, count * 2 * (std::to_string(game.size).size() + 1));
  const auto start_of = [&](std::size_t piece) {
    return piece == 0 ? 0 : text.rfind('\n', (piece * piece_bytes) - 1) + 1;
  };
  std::vector<std::size_t> firsts((text.size() / piece_bytes) + 2);
  firsts[0] = 1;
  for_each_index(firsts.size() - 1, [&](std::size_t i) {
    firsts[i + 1] = count_of('\n', text.substr(i * piece_bytes, piece_bytes));
  });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  if (firsts.back() < count) return false;
  reserve_in_parallel(game.moves, count);
  game.moves.resize(count);
  std::atomic<bool> is_plain = true;
  const auto put = [&](std::size_t index, const std::array<std::int64_t, 2>& numbers) {
    if (std::min(numbers[0], numbers[1]) < 1 || std::max(numbers[0], numbers[1]) > game.size)
      is_plain = false;
    game.moves[index] = {static_cast<std::int32_t>(numbers[cell_place]),
                         static_cast<std::int32_t>(numbers[1 - cell_place])};
  };
  put(0, {lines[0], lines[1]});
  const char* end = nullptr;
  for_each_index(firsts.size() - 1, [&](std::size_t piece) {
    const char* next = text.data() + start_of(piece);
    std::array<std::int64_t, 2> numbers{};
    for (std::size_t i = firsts[piece]; i < std::min(count, firsts[piece + 1]) && next != nullptr;
         ++i) {
      next = after_plain_pair(next, numbers);
      put(i, numbers);
      if (i + 1 == count) end = next;
    }
    if (next == nullptr) is_plain = false;
  });
  for_each_index(is_plain ? 2 : 0, [&](std::size_t side) {
    if (!are_distinct(game, side == 0 ? &Move::cell : &Move::tile)) is_plain = false;
  });
  is_plain ? lines.skip(static_cast<int>(count - 1), static_cast<std::size_t>(end - text.data()))
           : game.moves.clear();
  return is_plain;
}

Game read_moves(NumberLines& lines, int size, int count, Form form) {
  Game game{size, {}};
  const std::size_t cell_place = form == Form::codejam ? 1 : 0;
  const bool is_read = read_plain_moves(lines, game, count, cell_place);
  reserve_in_parallel(game.moves, std::min<std::size_t>(count, (lines.bytes_left() / 4) + 2));
  UsedMembers board(is_read ? 0 : size);
  const auto error = [&](const std::string& cause) { return lines.error(cause); };
  for (; std::ssize(game.moves) < count; lines.advance()) {
    if (lines.count() != 2)
      throw lines.error(
          fmt::format("too few moves: the game has {} of its {}{}", game.moves.size(), count,
                      lines.count() == 1 ? ", and this line has only one number" : ""));
    game.moves.push_back(board.play(lines[cell_place], lines[1 - cell_place], error));
  }
  if (lines.count() == 2)
    throw lines.error(fmt::format("too many moves: the game should end after {}", count));
  return game;
}

/// Whether three lines of one number come first, of which the second cannot be a game's R of 0.
bool starts_with_count(const TextFile& file) {
  NumberLines lines(file);
  for (int i = 0; i < 3; ++i, lines.advance()) {
    if (lines.count() != 1 || (i == 1 && lines[0] == 0)) return false;
  }
  return true;
}

/// What the lines of a whole game take.
double least_bytes(std::int64_t size) {
  double digits = 0;
  for (std::uint64_t power = 1; std::cmp_less_equal(power, size); power *= 10)
    digits += static_cast<double>(size - power + 1);
  return (2 * (digits + static_cast<double>(size))) - 1;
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
                    starts_with_a_move ? " and the R line" : " or the R line"));
  }
  const std::int64_t second = lines[0];
  if (starts_with_count(file)) return Form::comp305;
  if (first == 1) return second > 1 ? Form::codejam : Form::comp305;
  // So many games of Code Jam's would take six bytes each, beside the first one's moves.
  if (second <= first && static_cast<double>(lines.bytes_left()) <
                             least_bytes(second) + (6.0 * static_cast<double>(first - 1)))
    return Form::comp305;
  // Code Jam's first game is whole, so it has no member above its number of moves.
  std::int64_t moves = 0;
  for (lines.advance(); lines.count() == 2 && std::max(lines[0], lines[1]) <= second;
       lines.advance())
    ++moves;
  if (lines.count() != 1 || (moves != second && second <= first)) return Form::comp305;
  lines.advance();  // A second game in the other form starts with two such lines.
  return lines.count() == 1 && second <= first ? Form::comp305 : Form::codejam;
}

}  // namespace

Input read_games(const TextFile& file, Form form) {
  file.refuse_binary();
  Input input;
  if (read_objects(file, [&](const nlohmann::json& object, int /*line*/) {
        input.games.push_back(game_from_json(object));
      }))
    return input;
  input.form = form == Form::automatic ? detect_form(file) : form;
  NumberLines lines(file);
  const bool is_codejam = input.form == Form::codejam;
  const bool is_counted = is_codejam || starts_with_count(file);
  const int count = is_counted ? read_count(lines, "T, the number of games,", 1, max_size) : 1;
  while (std::ssize(input.games) < count || (!is_counted && lines.count() > 0)) {
    const int size = read_count(lines, "N, the number of cells,", 1, max_size);
    const int moves = is_codejam ? size : read_count(lines, "R, the number of moves,", 0, size);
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

std::string write_explanation(const Game& game, const Analysis& analysis) {
  const auto player = [](bool is_enola) { return is_enola ? "Enola" : "Sherlock"; };
  std::string text = fmt::format("  Mistakes by Enola: {}, by Sherlock: {}\n",
                                 analysis.enola_mistakes(), analysis.sherlock_mistakes());
  for (const Mistake& mistake : analysis.mistakes) {
    const Move played = game.moves[mistake.number - 1];
    const Move better = mistake.better.value_or(Move{});
    text += fmt::format(
        "  Move {}: {} put tile {} in cell {}; tile {} in cell {} would have kept the win\n",
        mistake.number, player(mistake.is_enolas()), played.tile, played.cell, better.tile,
        better.cell);
  }
  return text + fmt::format("  {} wins from the last position\n", player(analysis.enola_wins));
}

}  // namespace puzzlebench::holmes
