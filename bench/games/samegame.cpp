#include <fmt/format.h>

#include "bench/common/digest.hpp"
#include "bench/games/all.hpp"
#include "bench/games/samegame_boards.hpp"
#include "bench/games/samegame_bot.hpp"
#include "bench/games/tuning.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "cpu/samegame/verify.hpp"

namespace puzzlebench::samegame {
namespace {

class Solve final : public OnBoards<Solution, Answer> {
 public:
  explicit Solve(Request request) : OnBoards(std::move(request)) {
    coordinates = options().choice("moves", coordinates_names);
  }

  static Synopsis synopsis() {
    return {.help = "Play a game: a fast one, or the best that a search finds",
            .verify_help = "Replay a game and check that it is legal and finished",
            .generate_help = "Print a random board",
            .instance = "board",
            .work_unit = "moves",
            .options =
                board_options() + search_options() +
                Options{option::list("bot", "WORD",
                                     "Let a CodinGame bot play; repeat it for each argument",
                                     use::solve),
                        option::flag("show", "Draw the board before each move",
                                     use::solve | use::text_only),
                        option::count("boards", 1, 10'000, "Boards to generate", use::suite, 1)} +
                tuning_options(Pipeline::beam, Pipeline::rollouts),
            .algorithms = {"fast", "beam", "nmcs", "nrpa", "rollouts"},
            .has_devices = true,
            .generated_by = "size",
            .count_option = "boards",
            .referee_option = "bot",
            .is_anytime = true,
            .max_answer_bytes = max_file_bytes,
            .answers_are_tables = true};
  }

  /// A device's beam plays other games than the CPU's, so no case can expect its score.
  [[nodiscard]] bool suits_a_gpu() const override {
    return settings_.algorithm == Algorithm::automatic && (settings_.seconds || settings_.work) &&
           !expected_total_ && std::ranges::all_of(problems, fits_device);
  }

 private:
  [[nodiscard]] std::vector<Solution> solve_all(const Control& control) const override {
    return each(control, [&](const Board& board, const Control& limits) {
      constexpr std::uint64_t record_bytes_per_cell = 32;
      Control own = limits;
      if (format() != Format::text)
        own.set_aside(record_bytes_per_cell * board.height() * board.width());
      return bot_.empty() ? samegame::solve(board, settings_, own)
                          : Solution{.game = play_with_bot(board, bot_, control)};
    });
  }

  [[nodiscard]] Record record(const Board& board, const Solution& solution) const override {
    Record moves = Record::array();
    for (const Move move : as_written(solution.game.moves, coordinates, board))
      moves.push_back({move.row, move.col});
    return {{"moves", std::move(moves)},
            {"score", solution.game.score},
            {"cells_left", solution.game.cells_left},
            {"optimal", solution.optimal},
            {"algorithm", bot_.empty() ? algorithm_names[solution.algorithm] : "bot"},
            {"moves_tried", solution.moves_tried}};
  }

  [[nodiscard]] DataTable csv_rows(const Board& /*board*/, const Solution& /*solution*/,
                                   const Record& answer) const override {
    if (coordinates == Coordinates::codingame)
      return table_of_lists({"col", "row"}, answer["moves"]);
    return table_of_lists({"row", "col"}, answer["moves"]);
  }

  void print_text(std::size_t index, const Solution& solution) const override {
    print_separator(index);
    options().flag("show") ? draw_game(problems[index], solution.game.moves, coordinates,
                                       console().takes_colour, console().print)
                           : console().print(write_moves(
                                 as_written(solution.game.moves, coordinates, problems[index])));
  }

  [[nodiscard]] bool remark_on(std::size_t /*index*/, const Solution& solution) const override {
    if (solution.optimal && !solution.game.moves.empty() && format() != Format::json) {
      console().warn(
          fmt::format("the search was exhaustive, so this game is optimal: score {}, {} cells left",
                      solution.game.score, solution.game.cells_left));
    }
    const bool is_unsearched = bot_.empty() && settings_.algorithm == Algorithm::automatic &&
                               !is_search(solution.algorithm, settings_);
    if (console().is_terminal && is_unsearched && !solution.optimal)
      console().warn(
          "this is one fast game; --time-limit 1 searches a second for a better one, and on a "
          "small board proves the best");
    return true;
  }

  void tally(Outcome& outcome, const Board& /*board*/, const Solution& solution) const override {
    outcome.work += solution.moves_tried;
    outcome.algorithm = algorithm_names[solution.algorithm];
  }

  [[nodiscard]] Answer claim_of(const Board& /*board*/, const Solution& solution) const override {
    return {solution.game.moves, solution.game.score, solution.game.cells_left};
  }

  [[nodiscard]] std::vector<Answer> read_claims(const TextFile& file,
                                                std::span<const Board> asked) const override {
    return claims_in_parts(file, asked, [&](const TextFile& part, const Board& board) {
      Answer answer = read_answer(part, coordinates);
      answer.moves = as_played(std::move(answer.moves), coordinates, board);
      return answer;
    });
  }

  /// What else there is to say of moves that make no legal and finished game.
  [[nodiscard]] std::string advice_on(const Board& board, const std::vector<Move>& moves) const {
    const bool is_codingame = coordinates == Coordinates::codingame;
    const Coordinates other = is_codingame ? Coordinates::row_col : Coordinates::codingame;
    if (!replay(board, moves).fault) return "";
    if (!replay(board, as_played(as_written(moves, coordinates, board), other, board)).fault)
      return fmt::format("; the game is legal in {} coordinates, with --moves {}",
                         is_codingame ? "the usual" : "CodinGame's", coordinates_names[other]);
    if (!is_codingame) return "";
    return moves.size() == 1 && options().is_for(use::suite)
               ? "; a contender that plays a move a turn needs turns = true"
               : " (rows count from the top here)";
  }

  Judgement judge(const Board& board, const Answer& answer, const Control* limits) const override {
    auto [fault, score, cells_left] = replay(board, answer.moves, answer.score, answer.cells_left);
    if (fault) *fault += advice_on(board, answer.moves);
    // `verify` is not told the objective, so there a claim is refuted only by a game that is better
    // in both.
    if (!fault && answer.claims_optimal && limits != nullptr) {
      // A search cannot prove the claim, but it may refute it.
      const SolveOptions search{Backend::cpu, Algorithm::automatic, settings_.objective, 0,
                                std::nullopt, default_work};
      const Game& own =
          solved_once(board, [&] { return samegame::solve(board, search, *limits); }).game;
      const bool is_ahead = wants_score() ? own.score > score : own.cells_left < cells_left;
      const bool is_beaten =
          is_ahead && (options().is_for(use::suite) || own.cells_left <= cells_left);
      if (is_beaten)
        fault = fmt::format("it claims to be optimal, but a game scores {} and leaves {} cells",
                            own.score, own.cells_left);
    }
    const Judgement found{.figures = {wants_score() ? score : cells_left},
                          .record = {{"legal", !fault},
                                     {"fault", or_null(fault)},
                                     {"score", fault ? Record() : Record(score)},
                                     {"cells_left", fault ? Record() : Record(cells_left)}}};
    return fault ? found.wrong(
                       fmt::format("under the {} rules, {}", rules_names[board.rules()], *fault))
                 : found.right(fmt::format("legal and finished, with no proof that it is the best: "
                                           "{} moves, score {}, {} cells left",
                                           answer.moves.size(), score, cells_left));
  }

  void expect(const Case& spec) override {
    if (spec.expected.size() > 1)
      throw InputError("expected must be one number, the total of the answers");
    if (!spec.expected.empty() && variant().is_built_in()) expected_total_ = spec.expected[0];
    for (const Board& board : problems)
      may_vary_ = may_vary_ || is_search(choose_algorithm(board, settings_), settings_);
  }

  [[nodiscard]] Outcome outcome_of(const std::vector<Answer>& answers,
                                   const std::vector<Judgement>& judgements) const override {
    std::int64_t total = 0;
    for (const Judgement& judgement : judgements) total += judgement.figures[0];
    std::string moves;
    for (const Answer& answer : answers) moves += write_moves(answer.moves);
    Outcome outcome = outcome_of_answer(std::to_string(total), expected_total_);
    if (!expected_total_) outcome.verified_by = VerifiedBy::replay;
    outcome.digest = may_vary_ ? "" : digest_of(moves);
    outcome.score = static_cast<double>(wants_score() ? total : -total);
    outcome.uses_its_time = settings_.seconds.has_value();
    return outcome;
  }

  [[nodiscard]] bool wants_score() const { return settings_.objective == Objective::score; }

  SolveOptions settings_ = search_settings();
  std::vector<std::string> bot_ = options().list("bot");
  std::optional<std::string> expected_total_;
  bool may_vary_ =
      !variant().is_built_in();  ///< A contender, like a search, may play any legal game.
};

}  // namespace
}  // namespace puzzlebench::samegame

namespace puzzlebench::bench {

Workload samegame_solve() { return describe<samegame::Solve>("samegame"); }

}  // namespace puzzlebench::bench
