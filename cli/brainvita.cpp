#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/solver_flags.hpp"
#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/enumerate.hpp"
#include "cpu/brainvita/generate.hpp"
#include "cpu/brainvita/setup.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A drawing on standard input, if there is one. The board has a default, so a terminal is not
/// read, and nor is a pipe that a calling program has merely left open.
std::optional<TextFile> piped_drawing() {
  struct stat input{};
  if (fstat(STDIN_FILENO, &input) != 0 || S_ISCHR(input.st_mode)) return std::nullopt;
  constexpr int patience_ms = 1000;
  pollfd waiting{STDIN_FILENO, POLLIN, 0};
  if (poll(&waiting, 1, patience_ms) == 0) {
    tell("nothing came on standard input, so the board is english; give - to wait for a drawing");
    return std::nullopt;
  }
  TextFile file = TextFile::read("-", brainvita::max_drawing_bytes);
  if (!file.text().empty()) return file;
  if (S_ISFIFO(input.st_mode)) tell("standard input was empty, so the board is english");
  return std::nullopt;
}

struct BoardFlags {
  Word file;
  brainvita::Setup setup;

  void add_to(const Command& command) {
    command.option("FILE", "", file, "A drawing (o peg, . hole), or - for standard input");
    command.option("--board", "NAME", setup.board,
                   join(brainvita::board_names()) + " (default: english)");
    command.option("--lattice", "NAME", setup.lattice,
                   "square (default), or triangular with left-aligned rows");
    command.option("--finish", "any|ROW,COL", setup.finish,
                   "Where the last peg must end (default: any)");
  }

  [[nodiscard]] brainvita::Puzzle puzzle(bool may_be_piped) const {
    brainvita::Setup whole = setup;
    if (file) {
      whole.drawing = TextFile::read(*file, brainvita::max_drawing_bytes);
    } else if (may_be_piped && !setup.board) {
      whole.drawing = piped_drawing();
    }
    return make_puzzle(whole);
  }
};

std::optional<int> parse_cell_count(const Word& word, std::string_view flag, int least) {
  if (!word) return std::nullopt;
  return static_cast<int>(parse_count(*word, flag, least, brainvita::max_cells));
}

struct EnumerateFlags {
  BoardFlags board;
  Word max_blanks;
  SolverFlags solver;
};

Json to_json(const brainvita::Table& table) {
  Json levels = Json::array();
  for (const brainvita::Level& level : table) {
    levels.push_back({{"blanks", level.blanks},
                      {"total", level.total},
                      {"unique", level.unique},
                      {"similar", level.similar()},
                      {"winning", level.winning ? Json(*level.winning) : Json()}});
  }
  return levels;
}

ExitCode enumerate(const EnumerateFlags& flags) {
  const SolverSettings settings(flags.solver);
  const brainvita::EnumerateOptions options{
      settings.backend, brainvita::algorithm_names.parse(flags.solver.algorithm.value_or("auto")),
      parse_cell_count(flags.max_blanks, "--max-blanks", 0)};
  const brainvita::Puzzle puzzle = flags.board.puzzle(/*may_be_piped=*/true);
  if (options.max_blanks && *options.max_blanks < puzzle.blanks_at_start()) {
    tell(fmt::format("no level has so few blanks; the start has {}", puzzle.blanks_at_start()));
  }

  brainvita::Enumeration found;
  const auto [seconds, setup_seconds] = settings.run(
      "enumerating", [&](const Control& control) { found = enumerate(puzzle, options, control); });
  if (settings.format == Format::json) {
    const Json answer{{"unique", unique_positions(found.table)},
                      {"levels", to_json(found.table)},
                      {"algorithm", brainvita::algorithm_names[found.algorithm]},
                      {"seconds", seconds},
                      {"setup_seconds", setup_seconds}};
    print(answer.dump() + '\n');
  } else {
    print(to_csv(found.table));
  }
  return ExitCode::answered;
}

struct GenerateFlags {
  BoardFlags board;
  Word cells;
  Word pegs;
  Word seed;
  Word format;
};

brainvita::Puzzle board_to_fill(const GenerateFlags& flags, std::uint64_t seed) {
  const auto cells = parse_cell_count(flags.cells, "--cells", 1);
  if (!cells) return flags.board.puzzle(/*may_be_piped=*/false);
  const brainvita::Setup& setup = flags.board.setup;
  if (flags.board.file || setup.board || setup.finish) {
    throw InputError(
        "--cells makes a board of its own, so it does not go with FILE, --board or --finish");
  }
  const brainvita::Board board =
      random_board(brainvita::lattice_names.parse(setup.lattice.value_or("square")), *cells, seed);
  return {board, board.all_cells(), std::nullopt};
}

ExitCode generate(const GenerateFlags& flags) {
  const Format format = parse_text_or_json(flags.format);
  const std::uint64_t seed = parse_seed(flags.seed);
  const auto pegs = parse_cell_count(flags.pegs, "--pegs", 1);
  const brainvita::Puzzle puzzle = board_to_fill(flags, seed);
  if (pegs && *pegs > puzzle.board.size()) {
    throw InputError(
        fmt::format("--pegs is {}, but the board has {} cells", *pegs, puzzle.board.size()));
  }
  const std::string drawing =
      draw(puzzle.board, random_solvable_position(puzzle.board, puzzle.finishes(), pegs, seed));
  print(format == Format::json ? Json{{"drawing", drawing}}.dump() + '\n' : drawing);
  return ExitCode::answered;
}

void add_enumerate(const Command& game) {
  const Command command =
      game.subcommand("enumerate", "Count the reachable positions, level by level");
  const auto flags = std::make_shared<EnumerateFlags>();
  flags->board.add_to(command);
  command.option("--hole", "ROW,COL", flags->board.setup.holes,
                 "Start with this cell empty; counted from 0");
  command.option("--max-blanks", "N", flags->max_blanks, "Stop at the level with N blanks");
  flags->solver.add_to(command, "auto (default), frontier or dense");
  command.on_run([flags] { return enumerate(*flags); });
}

void add_generate(const Command& game) {
  const Command command = game.subcommand("generate", "Draw a random position that can be solved");
  const auto flags = std::make_shared<GenerateFlags>();
  flags->board.add_to(command);
  command.option("--cells", "N", flags->cells, "Use a board of N cells in a random shape");
  command.option("--pegs", "N", flags->pegs, "Pegs to place (default: up to half the cells)");
  command.option("--seed", "N", flags->seed, "The same seed gives the same position (default: 0)");
  command.option("--format", "NAME", flags->format, "text (default) or json");
  command.on_run([flags] { return generate(*flags); });
}

}  // namespace

void add_brainvita(const Command& program) {
  const Command game = program.subcommand("brainvita", "Peg solitaire");
  add_enumerate(game);
  add_generate(game);
}

}  // namespace puzzlebench::cli
