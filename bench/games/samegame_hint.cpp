#include <fmt/format.h>

#include "bench/games/all.hpp"
#include "bench/games/samegame_boards.hpp"
#include "bench/games/tuning.hpp"
#include "cpu/samegame/hints.hpp"

namespace puzzlebench::samegame {
namespace {

class Hints final : public OnBoards<std::vector<Hint>> {
 public:
  explicit Hints(Request request) : OnBoards(std::move(request)) {
    coordinates = options().choice("moves", coordinates_names);
  }

  static Synopsis synopsis() {
    return {.name = "hint",
            .help = "List each legal move with the best game found after it, best first",
            .instance = "board",
            .work_unit = "moves",
            .options = board_options() + search_options() +
                       Options{option::flag("show", "Draw each move, with its group marked",
                                            use::solve | use::text_only)} +
                       tuning_options(Pipeline::beam, Pipeline::rollouts),
            .algorithms = {"fast", "beam", "nmcs", "nrpa", "rollouts"},
            .has_devices = true,
            .generated_by = "size",
            .reads_answers = false,
            .is_anytime = true,
            .answers_are_tables = true};
  }

 private:
  [[nodiscard]] std::vector<std::vector<Hint>> solve_all(const Control& control) const override {
    return each(control, [&](const Board& board, const Control& limits) {
      return hints(board, settings_, limits);
    });
  }

  [[nodiscard]] Move written(const Hint& hint, const Board& board) const {
    return as_written({hint.move}, coordinates, board)[0];
  }

  [[nodiscard]] Record record(const Board& board, const std::vector<Hint>& all) const override {
    Record list = Record::array();
    for (const Hint& hint : all) {
      const Move move = written(hint, board);
      list.push_back({{"move", {move.row, move.col}},
                      {"cells", hint.cells},
                      {"score", hint.score},
                      {"cells_left", hint.cells_left},
                      {"optimal", hint.optimal}});
    }
    return {{"hints", std::move(list)}};
  }

  [[nodiscard]] DataTable csv_rows(const Board& /*board*/, const std::vector<Hint>& /*all*/,
                                   const Record& answer) const override {
    Record rows = Record::array();
    for (const Record& hint : answer["hints"])
      rows.push_back({hint["move"][0], hint["move"][1], hint["cells"], hint["score"],
                      hint["cells_left"], hint["optimal"]});
    const bool is_row_first = coordinates == Coordinates::row_col;
    return table_of_lists({is_row_first ? "row" : "col", is_row_first ? "col" : "row", "cells",
                           "score", "cells_left", "optimal"},
                          rows);
  }

  void print_text(std::size_t index, const std::vector<Hint>& all) const override {
    print_separator(index);
    const bool draws = options().flag("show");
    for (const Hint& hint : all) {
      const Move move = written(hint, problems[index]);
      console().print(
          draws || console().is_terminal
              ? fmt::format("{} {}, a group of {}: score {}, {} cells left{}\n", move.row, move.col,
                            hint.cells, hint.score, hint.cells_left,
                            hint.optimal ? ", optimal" : "")
              : fmt::format("{} {} {} {}\n", move.row, move.col, hint.score, hint.cells_left));
      if (draws) console().print(picture_of(problems[index], hint.move, console().takes_colour));
    }
  }

  [[nodiscard]] bool remark_on(std::size_t /*index*/, const std::vector<Hint>& all) const override {
    if (all.empty()) console().warn("there is no legal move");
    return true;
  }

  void tally(Outcome& outcome, const Board& /*board*/,
             const std::vector<Hint>& all) const override {
    for (const Hint& hint : all) outcome.work += hint.moves_tried;
  }

  /// Every game has been replayed. The answer is the total of each board's best.
  [[nodiscard]] Outcome outcome_of(const std::vector<std::vector<Hint>>& boards,
                                   const std::vector<Judgement>& /*judgements*/) const override {
    const bool wants_score = settings_.objective == Objective::score;
    std::int64_t total = 0;
    for (const std::vector<Hint>& all : boards) {
      if (!all.empty()) total += wants_score ? all[0].score : all[0].cells_left;
    }
    Outcome outcome = outcome_of_answer(std::to_string(total), std::nullopt);
    outcome.verified_by = VerifiedBy::replay;
    outcome.digest.clear();
    outcome.score = static_cast<double>(wants_score ? total : -total);
    outcome.uses_its_time = settings_.seconds.has_value();
    return outcome;
  }

  void expect(const Case& spec) override {
    if (!spec.expected.empty()) throw InputError("a search for hints has no one answer to expect");
  }

  SolveOptions settings_ = search_settings();
};

}  // namespace
}  // namespace puzzlebench::samegame

namespace puzzlebench::bench {

Workload samegame_hint() { return describe<samegame::Hints>("samegame"); }

}  // namespace puzzlebench::bench
