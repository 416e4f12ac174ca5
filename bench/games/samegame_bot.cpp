#include "bench/games/samegame_bot.hpp"

#include <array>
#include <csignal>
#include <memory>
#include <stdexcept>

#include <fcntl.h>
#include <fmt/format.h>

#include "bench/process/child_process.hpp"
#include "cpu/samegame/formats.hpp"

namespace puzzlebench::samegame {
namespace {

/// A program that is talked to a line at a time.
class Bot {
 public:
  explicit Bot(const std::vector<std::string>& command) {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot start the bot");
    const Descriptor read_end(ends[0], "");
    input_ = Descriptor(ends[1], "");
    process_ = std::make_unique<bench::ChildProcess>(
        bench::Launch{.command = command, .input_file = fmt::format("/proc/self/fd/{}", ends[0])});
    static_cast<void>(std::signal(SIGPIPE, [](int) {}));
  }

  /// Its next line. It is sent the board first, unless it has answered ahead.
  std::string_view answer_to(const Board& board, const Control& control) {
    if (!has_line()) send(write_codingame_board(board));
    while (!has_line()) {
      constexpr double between_checks_s = 0.02;
      control.check_time();
      if (control.should_stop()) throw LimitError("the bot was stopped before the game was over");
      const auto exit = process_->poll(between_checks_s);
      if (process_->channel().size() > bench::ChildProcess::max_channel_bytes)
        throw std::runtime_error("the bot printed too much");
      if (!exit || has_line()) continue;
      if (unread().empty())
        throw std::runtime_error(fmt::format("the bot {} before the game was over{}",
                                             describe(*exit), process_->last_words()));
      break;
    }
    const std::string_view line = unread().substr(0, unread().find('\n'));
    bytes_read_ += std::min(line.size() + 1, unread().size());
    return line;
  }

 private:
  [[nodiscard]] std::string_view unread() const {
    return std::string_view(process_->channel()).substr(bytes_read_);
  }
  [[nodiscard]] bool has_line() const { return unread().find('\n') != std::string_view::npos; }

  void send(const std::string& text) const {
    try {
      write_all(input_.number(), text);
    } catch (const std::system_error& error) {
      // A bot that has gone may have left its moves behind.
      if (error.code() != std::errc::broken_pipe) throw;
    }
  }

  Descriptor input_;
  std::unique_ptr<bench::ChildProcess> process_;
  std::size_t bytes_read_ = 0;
};

}  // namespace

Game play_with_bot(Board board, const std::vector<std::string>& command, const Control& control) {
  Bot bot(command);
  Game game;
  while (!board.legal_moves().empty()) {
    const TextFile line("the bot's answer", bot.answer_to(board, control));
    const std::vector<Move> written = read_answer(line, Coordinates::codingame).moves;
    if (written.empty())
      throw std::runtime_error("the bot printed " + quote(line.text()) + " in place of a move");
    for (const Move move : as_played(written, Coordinates::codingame, board)) {
      if (!board.is_legal(move))
        throw std::runtime_error(
            fmt::format("the bot's move {} is illegal", game.moves.size() + 1));
      game.score += board.play(move);
      game.moves.push_back(move);
    }
  }
  game.score += board.final_points();
  game.cells_left = board.cells_left();
  return game;
}

}  // namespace puzzlebench::samegame
