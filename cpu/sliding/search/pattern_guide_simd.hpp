// Adds the pattern databases' estimates, in both views, to the ranks of the learned guide.
// They repay their time most on narrow boards, where tiles block each other from far away.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/ranking/learned_guide.hpp"
#include "cpu/sliding/search/look_up_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// `Patterns` is at least the number of tables. Each part has its whole distance. A rating's note
/// has a bit for each view in which the last move led away from home.
template <std::size_t Patterns, unsigned Views>
class PatternGuide final : public Guide {
 public:
  PatternGuide(const Board& board, const Heuristic& heuristic)
      : learned_(learned_guide(board, heuristic.blank_home)),
        root_(board, heuristic),
        shape_(board.shape()) {}

  Rating start(std::size_t places, std::size_t place) override {
    positions_.resize(places);
    positions_[place] = root_.parts;
    Rating rating = learned_->start(places, place);
    for (const int estimate : root_.estimates) rating.rank += weight * estimate;
    rating.estimate = static_cast<std::uint16_t>(std::ranges::max(root_.estimates));
    return rating;
  }

  void rate(std::span<Child> children, int from, int to) const override {
    for (std::size_t first = 0; first < children.size(); first += batch_size) {
      const auto batch = children.subspan(first, std::min(batch_size, children.size() - first));
      std::array<std::array<LookUp, Views>, batch_size> look_ups;
      for (unsigned view = 0; view < Views; ++view) {
        const Slide slide = slide_in_view(shape_, view, from, to);
        for (std::size_t i = 0; i < batch.size(); ++i)
          start_look_up(batch[i], view, slide, look_ups[i][view]);
      }
      learned_->rate(batch, from, to);
      for (std::size_t i = 0; i < batch.size(); ++i) finish(batch[i].rating, look_ups[i]);
    }
  }

  void keep(std::span<const Child> children, int blank, std::size_t first) override {
    learned_->keep(children, blank, first);
    for (const Child& child : children) {
      auto& position = positions_[first++] = positions_[child.parent];
      for (unsigned view = 0; view < Views; ++view) {
        const Slide slide = slide_in_view(shape_, view, child.from, blank);
        const unsigned pattern = pattern_that_slides(position[view], slide);
        Part& part = position[view][pattern];
        const Orders::Order order = root_.tables[pattern].order_after(part, slide);
        const unsigned further = (child.rating.note >> view) & 1U;
        part = {part.taken ^ slide.cells, order.block, order.place,
                static_cast<std::uint8_t>(part.distance - 1 + (2 * further))};
      }
    }
  }

 private:
  /// What a move of one view's estimate counts for.
  static constexpr int weight = rank_unit / 2 / Views;
  /// So many children's look-ups are in flight at once.
  static constexpr std::size_t batch_size = 32;

  struct LookUp {
    Part part;
    Entry entry;
    int estimate;  ///< The parent's.
  };

  HWY_INLINE void start_look_up(const Child& child, unsigned view, const Slide& slide,
                                LookUp& look_up) const {
    const auto& parts = positions_[child.parent][view];
    const unsigned pattern = pattern_that_slides(parts, slide);
    look_up.entry = root_.tables[pattern].start_slide(parts[pattern], slide, look_up.part);
    look_up.estimate = 0;
    for (const Part& part : parts) look_up.estimate += part.distance;
  }

  static HWY_INLINE void finish(Rating& rating, std::array<LookUp, Views>& look_ups) {
    rating.estimate = rating.note = 0;
    for (unsigned view = 0; view < Views; ++view) {
      const unsigned further = finish_slide(look_ups[view].part, look_ups[view].entry);
      const int change = (2 * static_cast<int>(further)) - 1;
      rating.rank += weight * change;
      rating.estimate =
          std::max(rating.estimate, static_cast<std::uint16_t>(look_ups[view].estimate + change));
      rating.note |= static_cast<std::uint8_t>(further << view);
    }
  }

  std::unique_ptr<Guide> learned_;
  Located<Patterns, Views> root_;
  Shape shape_;
  std::vector<Parts<Patterns, Views>> positions_;
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
