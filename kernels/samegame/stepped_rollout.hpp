#pragma once

#include <cstdint>

#include "kernels/samegame/position.hpp"
#include "kernels/samegame/striped_set.hpp"

namespace puzzlebench::samegame::detail {

/// The game that `roll_out` plays, cut into steps of a fixed cost. A move is `choose`, `grow` until
/// the group is whole, `remove_whole_group`, `fall` until no hole is left, and `close_columns`.
///
/// A step does nothing to a game that is at another stage of its move. So the lanes of a warp can
/// all take the same step at once, wherever each of their games stands.
struct SteppedRollout {
  Position<StripedSet> position{};
  Random random{0};
  std::int32_t score = 0;
  StripedSet group{};  ///< As much as has been found of the group that is being played.
  StripedSet holes{};  ///< The cells of the last group that the others have yet to fall into.
  bool is_growing = false;

  /// Starts the next move, unless one is under way. Returns false if the game is over.
  PUZZLEBENCH_HOST_DEVICE bool choose(const Links<StripedSet>& links, int saved_colour) {
    const StripedSet playable = links.in_groups();
    const StripedSet unsaved = playable - position.of_colour(saved_colour);
    const StripedSet choices = unsaved | playable.only_if(unsaved.empty());
    const int count = choices.size();
    const bool is_under_way = is_growing || !holes.empty();
    const int rank = is_under_way ? count : static_cast<int>(random.below(count));
    group = group | choices.only_member(rank);
    return is_under_way || count > 0;
  }

  /// Returns whether the group may grow further.
  PUZZLEBENCH_HOST_DEVICE bool grow(const Links<StripedSet>& links) {
    const StripedSet larger = group.spread(links.upwards, links.rightwards);
    is_growing = !(larger ^ group).empty();
    group = larger;
    return is_growing;
  }

  PUZZLEBENCH_HOST_DEVICE void remove_whole_group(Rules rules) {
    const StripedSet removed = group.only_if(!is_growing);
    const int cells = removed.size();
    score += cells > 0 ? static_cast<std::int32_t>(points_for(rules, cells)) : 0;
    holes = holes | removed;
    group = group.only_if(is_growing);
  }

  /// Returns whether cells have further to fall.
  PUZZLEBENCH_HOST_DEVICE bool fall() {
    position.fall_into(holes);
    return !holes.empty();
  }

  PUZZLEBENCH_HOST_DEVICE void close_columns(Rules rules) {
    if (columns_close(rules) && holes.empty()) position.close_columns();
  }
};

}  // namespace puzzlebench::samegame::detail
