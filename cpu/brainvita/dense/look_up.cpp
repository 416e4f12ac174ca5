// Answers whether one position was reached, from a bitmap that has been swept. Only one page of
// each symmetric family is stored, so the position is first turned into its image on that page.
#include <algorithm>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/dense/sweep.hpp"
#include "cpu/brainvita/linear_map.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// The next larger word with as many bits set (Gosper). `word` is not the last.
Cells next_with_as_many(Cells word) {
  const Cells carried = word + (word & -word);
  return carried | (((word ^ carried) >> 2U) >> static_cast<unsigned>(lowest_bit(word)));
}

class SweptBitmap final : public Reached {
 public:
  SweptBitmap(Puzzle puzzle, std::vector<Symmetry> symmetries, const Layout& layout,
              PageBuffer blocks, const Control& control)
      : puzzle_(std::move(puzzle)),
        symmetries_(std::move(symmetries)),
        layout_(layout),
        plan_(puzzle_, symmetries_, layout_),
        bitmap_(std::move(blocks), plan_),
        page_of_(puzzle_.board.size(),
                 [&](int cell) { return gather_bits(bit(cell), layout_.page); }) {
    for (const Symmetry& symmetry : symmetries_) {
      address_of_.emplace_back(puzzle_.board.size(), [&](int cell) {
        const Cells image = symmetry(bit(cell));
        return (gather_bits(image, layout_.slot) * block_bits) + plan_.inner.index_of(image);
      });
    }
    sweep_bitmap(plan_, SweepPlan(plan_, Direction::forwards), bitmap_, control.instruction_set,
                 control);
  }

  // A block that no sweep has filled is still zero, so none needs a test for being occupied.
  void strike_others(std::span<Cells> positions) const override {
    constexpr std::size_t batch = 256;
    std::array<const Block*, batch> blocks;
    std::array<unsigned, batch> indices;
    for (; !positions.empty(); positions = positions.subspan(std::min(batch, positions.size()))) {
      const std::size_t count = std::min(batch, positions.size());
      for (std::size_t i = 0; i < count; ++i) {
        const PageAlias alias = plan_.outer.page_aliases[page_of_(positions[i])];
        const std::uint64_t address = address_of_[alias.symmetry](positions[i]);
        const Place place = plan_.outer.places[address / block_bits];
        blocks[i] = bitmap_.blocks({alias.page, place.band}) + place.offset;
        indices[i] = address % block_bits;
        __builtin_prefetch(blocks[i]);
      }
      for (std::size_t i = 0; i < count; ++i) positions[i] *= blocks[i]->test(indices[i]) ? 1 : 0;
    }
  }

  /// It tries every such position, which is quick only for a few pegs.
  [[nodiscard]] std::optional<Cells> least_with(int pegs, const Control& control) const override {
    const Cells last = low_bits(pegs) << static_cast<unsigned>(puzzle_.board.size() - pegs);
    for (Cells position = low_bits(pegs);; position = next_with_as_many(position)) {
      if (layout_.jump_sums.contains(position ^ puzzle_.start)) {
        control.check_time();
        if (contains(position)) return position;
      }
      if (position == last) return std::nullopt;
    }
  }

  [[nodiscard]] std::uint64_t bytes() const override {
    return static_cast<std::uint64_t>(dense_bytes(layout_));
  }

 private:
  Puzzle puzzle_;
  std::vector<Symmetry> symmetries_;
  Layout layout_;
  Plan plan_;
  Bitmap bitmap_;
  LinearMap page_of_;
  std::vector<LinearMap> address_of_;  ///< By symmetry: the image's slot pattern and its bit.
};

}  // namespace

std::unique_ptr<Reached> reach_densely(const Puzzle& puzzle, const Control& control) {
  const std::vector<Symmetry> symmetries = symmetries_of(puzzle);
  const Layout layout = choose_layout(puzzle.board, symmetries);
  PageBuffer blocks = blocks_for(layout, control);
  blocks.touch_in_parallel(control);
  return std::make_unique<SweptBitmap>(puzzle, symmetries, layout, std::move(blocks), control);
}

}  // namespace puzzlebench::brainvita::detail
