// Chooses the tiers of tables during a search, by the clock. A round of search ends once it has
// taken half as long as the next tier would, and each unfinished board goes on under that tier from
// the bound that it has reached. So an easy board never waits for a table, and a hard one wastes
// little.
#pragma once

#include <cstddef>
#include <optional>

#include "cpu/sliding/solve.hpp"

namespace puzzlebench::sliding::detail {

/// The tiers of one shape and goal. It refers to the options, the tables and the control.
class TierClimb {
 public:
  TierClimb(Shape shape, int blank_home, const SolveOptions& options, Tables& tables,
            const Control& control);

  /// Null if the search has no tables.
  [[nodiscard]] const Tables::Held* held() const {
    return options_.uses_tables() ? tables_.held(shape_, blank_home_) : nullptr;
  }

  /// Gets the tables that the options or the back end call for at the start. `limited` has the
  /// boards' own time limit too.
  void start(const Control& limited);
  /// Picks the next tier, and returns how long to search before getting it.
  [[nodiscard]] double plan_round(double seconds_left);
  /// Gets that tier, if there is one and it fits.
  void step_up(const Control& limited);
  /// Goes back a tier for good, when a device cannot hold this one. Returns false if it may not.
  [[nodiscard]] bool step_down();

 private:
  void get(std::size_t tier) { tables_.get(shape_, tier, control_, blank_home_); }

  Shape shape_;
  int blank_home_;
  const SolveOptions& options_;
  Tables& tables_;
  const Control& control_;
  std::size_t tiers_allowed_ = 0;
  bool is_first_look_ = false;
  std::optional<std::size_t> next_;
};

}  // namespace puzzlebench::sliding::detail
