#include "cpu/brainvita/solutions/ways.hpp"

#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/solutions/meeting.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

class TalliedWays final : public Ways {
 public:
  TalliedWays(const Puzzle& puzzle, Levels levels)
      : canonical_(puzzle), levels_(std::move(levels)) {}

  [[nodiscard]] Count from(Cells position) const override {
    const Canonical form = canonical_(position);
    const Tally& level = levels_[popcount(position)];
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

std::unique_ptr<Ways> tally_ways(const Puzzle& puzzle, Levels candidates, const Control& control) {
  return std::make_unique<TalliedWays>(puzzle,
                                       winning_levels(puzzle, std::move(candidates), 1, control));
}

}  // namespace puzzlebench::brainvita::detail
