#include "cpu/sliding/tier_climb.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cpu/sliding/tier_choice.hpp"

namespace puzzlebench::sliding::detail {

TierClimb::TierClimb(Shape shape, int blank_home, const SolveOptions& options, Tables& tables,
                     const Control& control)
    : shape_(shape),
      blank_home_(blank_home),
      options_(options),
      tables_(tables),
      control_(control) {}

void TierClimb::start(const Control& limited) {
  const bool may_get = options_.uses_tables() && options_.may_get_tables;
  if (may_get && options_.tables) {
    const std::size_t tier = tier_named(*options_.tables, shape_);
    if (held() == nullptr || held()->tier != tier) get(tier);
  } else if (may_get) {
    // A catalogue takes a minute or two to build, and serves only a long optimal search.
    const std::size_t plain_tiers = std::ranges::count(tiers_for(shape_), 1U, &Tier::partitions);
    tiers_allowed_ = options_.algorithm == Algorithm::anytime ? plain_tiers : SIZE_MAX;
    try {
      if (options_.algorithm == Algorithm::patterns)
        tables_.get_best(shape_, plain_tiers, limited, blank_home_);
    } catch (const TimeLimitError&) {
      control_.check_time();  // If only the boards' own time has ended, they get any solution.
      tiers_allowed_ = 0;
    }
  }
  // A device cannot search without tables, so it gets them whatever the options say.
  if (is_device(options_.backend) && held() == nullptr) get(0);
  is_first_look_ =
      tiers_allowed_ > 0 && held() == nullptr && options_.algorithm != Algorithm::patterns;
}

double TierClimb::plan_round(double seconds_left) {
  constexpr double first_look_s = 0.002;  // Before the cache is so much as looked at.
  constexpr double patience = 0.5;
  next_.reset();
  if (std::exchange(is_first_look_, false)) return first_look_s;
  if (tiers_allowed_ == 0) return HUGE_VAL;
  // The cheapest stronger tier that leaves time to use it, or one stronger still for little more.
  const std::vector<Tier> tiers = tiers_for(shape_, blank_home_);
  double next_s = HUGE_VAL;
  for (std::size_t tier = held() != nullptr ? held()->tier + 1 : 0;
       tier < std::min(tiers.size(), tiers_allowed_); ++tier) {
    // A catalogue takes a while to list, and has many times the tables of a plain tier.
    if (next_ && tiers[*next_].partitions == 1 && tiers[tier].partitions > 1) break;
    const double seconds = tables_.seconds_to_get(tiers[tier]);
    if (2 * seconds < seconds_left && seconds < 2 * next_s) {
      next_ = tier;
      next_s = seconds;
    } else if (tier > 0) {
      break;  // The later tiers need this one's tables, and take a while to list.
    }
  }
  return patience * next_s;
}

void TierClimb::step_up(const Control& limited) {
  if (!next_) return;
  const std::size_t tier = *next_;
  try {
    tables_.get(shape_, tier, limited, blank_home_);
  } catch (const LimitError&) {
    tiers_allowed_ = tier;
  }
}

bool TierClimb::step_down() {
  if (!is_device(options_.backend) || held()->tier == 0 || options_.tables ||
      !options_.may_get_tables)
    return false;
  tiers_allowed_ = held()->tier;
  get(tiers_allowed_ - 1);
  return true;
}

}  // namespace puzzlebench::sliding::detail
