#include "cpu/brainvita/solutions/ways.hpp"

#include "cpu/brainvita/core/canonical.hpp"
#include "cpu/brainvita/solutions/meeting.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

class WaysInLevels final : public Ways {
 public:
  WaysInLevels(const Puzzle& puzzle, Levels levels)
      : canonical_(puzzle), levels_(std::move(levels)) {}

  [[nodiscard]] Count from(Cells position) const override {
    const Canonical form = canonical_(position);
    const CountedLevel& level = levels_[popcount(position)];
    const std::uint64_t* number = level.find(form.position);
    return number == nullptr ? 0 : count_in({number, level.words()}) / form.images;
  }
  [[nodiscard]] bool wins(Cells position) const override {
    return levels_[popcount(position)].find(canonical_(position).position) != nullptr;
  }

 private:
  Canonicaliser canonical_;
  Levels levels_;
};

}  // namespace

std::unique_ptr<Ways> ways_in_levels(const Puzzle& puzzle, Levels candidates,
                                     const Control& control) {
  return std::make_unique<WaysInLevels>(puzzle,
                                        winning_levels(puzzle, std::move(candidates), 1, control));
}

}  // namespace puzzlebench::brainvita::detail
