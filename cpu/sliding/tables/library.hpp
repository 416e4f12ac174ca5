#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "cpu/common/control.hpp"
#include "cpu/sliding/tables/heuristic.hpp"
#include "cpu/sliding/tables/tiers.hpp"

namespace puzzlebench::sliding {

namespace detail {
class LaneTree;
}

/// The tables that are in memory, and the cache behind them. It serves one call at a time.
class Tables {
 public:
  /// Hears what is being built, and the fraction of it that is done.
  std::function<void(std::string_view, double)> on_building;
  /// Hears of a damaged table, or a cache that cannot be written.
  std::function<void(std::string_view)> on_warning;

  /// With no cache, tables last only as long as this object.
  explicit Tables(std::optional<TableCache> cache = std::nullopt) : cache_(std::move(cache)) {}

  /// Loads or builds all of a shape's tables that fit the memory limit, and warns of the rest.
  /// Throws InputError if it has none, or a LimitError if none fits or the time ends.
  void prepare(Shape shape, const Control& control = {});
  /// The same for any goal. The other is for those with the blank in a corner.
  void prepare(const Board& goal, const Control& control = {});

  /// Whether every table that was built is in the cache.
  [[nodiscard]] bool all_are_stored() const { return all_are_stored_; }

  // The rest is for the solver.

  /// If true, a tier fits a memory limit only if it could be built within it, cached or not.
  bool needs_room_to_build = false;

  struct Held {
    std::size_t tier = 0;
    detail::Heuristic heuristic;
    /// The same for a device, once one has asked. A device keeps its copy while this lives.
    mutable std::shared_ptr<const detail::LaneTree> lane_tree = nullptr;
  };

  /// The shape's strongest tier in memory, or null.
  [[nodiscard]] const Held* held(Shape shape, int blank_home = 0) const;
  [[nodiscard]] double seconds_to_get(const detail::Tier& tier) const;
  /// Loads or builds the tier with this number. Throws a LimitError, and then keeps what it held.
  void get(Shape shape, std::size_t tier, const Control& control, int blank_home = 0);
  /// As `prepare`, but only the first `tiers`.
  void get_best(Shape shape, std::size_t tiers, const Control& control, int blank_home = 0);
  /// Loads or builds any tier, and does not hold it.
  [[nodiscard]] detail::Heuristic load(const detail::Tier& tier, const Control& control);

 private:
  class Loader;

  /// The pattern's table if it is held, or null.
  [[nodiscard]] const detail::PatternTable* held_table(const detail::Tier& tier,
                                                       detail::CellMask tiles) const;

  std::optional<TableCache> cache_;
  std::map<std::pair<Shape, int>, Held> held_;  ///< By shape and the blank's home.
  bool all_are_stored_ = true;
  /// Loading is many times faster from the page cache than from a disk, so the tiers' figures are
  /// scaled by how it has gone so far.
  double loading_s_ = 1e-3;
  double expected_loading_s_ = loading_s_;
};

}  // namespace puzzlebench::sliding
