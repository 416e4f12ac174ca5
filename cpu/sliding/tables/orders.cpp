#include "cpu/sliding/tables/orders.hpp"

#include <algorithm>

namespace puzzlebench::sliding::detail {
namespace {

using Sequence = Orders::Sequence;

/// Every arrangement of `count` tiles, of which the first `alike` are all called 0.
std::vector<Sequence> arrangements(int count, int alike) {
  Sequence sequence{};
  for (int i = alike; i < count; ++i) sequence[i] = static_cast<std::uint8_t>(i);
  std::vector<Sequence> all{sequence};
  while (std::next_permutation(sequence.begin(), sequence.begin() + count)) all.push_back(sequence);
  return all;
}

unsigned index_in(const std::vector<Sequence>& sorted, const Sequence& sequence) {
  return static_cast<unsigned>(std::ranges::lower_bound(sorted, sequence) - sorted.begin());
}

Sequence with_shift(Sequence sequence, int from, int to) {
  auto* const first = sequence.data() + std::min(from, to);
  auto* const end = sequence.data() + std::max(from, to) + 1;
  std::rotate(first, from < to ? first + 1 : end - 1, end);
  return sequence;
}

}  // namespace

std::size_t Orders::blocks_for(int tiles) {
  std::size_t blocks = 1;
  for (int factor = most_inner + 1; factor <= tiles; ++factor) blocks *= factor;
  return blocks;
}

Orders::Orders(int tiles)
    : tiles_(tiles),
      inner_(std::min(tiles, most_inner)),
      blocks_(arrangements(tiles, inner_)),
      places_(arrangements(inner_, 1)),
      block_shifts_(shift_count * blocks_.size()) {
  for (int from = 0; from < tiles; ++from) {
    for (int to = 0; to < tiles; ++to) {
      for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const Sequence& before = blocks_[block];
        const Sequence after = with_shift(before, from, to);
        const auto inner_from = std::count(before.begin(), before.begin() + from, 0);
        const auto inner_to = std::count(after.begin(), after.begin() + to, 0);
        const bool passes_inner = before[from] == 0 && inner_from != inner_to;
        block_shifts_[(block * shift_count) + shift_between(from, to)] = {
            static_cast<std::uint16_t>(index_in(blocks_, after)),
            static_cast<std::uint16_t>(passes_inner ? (most_inner * inner_from) + inner_to : 0)};
      }
      for (std::size_t place = 0; from < inner_ && to < inner_ && place < places_.size(); ++place) {
        inner_shifts_[(most_inner * from) + to][place] =
            static_cast<std::uint8_t>(index_in(places_, with_shift(places_[place], from, to)));
      }
    }
  }
}

Orders::Order Orders::find(const Sequence& sequence) const {
  Sequence block{};
  Sequence place{};
  for (int rank = 0, inner_rank = 0; rank < tiles_; ++rank)
    (sequence[rank] < inner_ ? place[inner_rank++] : block[rank]) = sequence[rank];
  return {static_cast<std::uint16_t>(index_in(blocks_, block)),
          static_cast<std::uint8_t>(index_in(places_, place))};
}

Sequence Orders::sequence_of(unsigned number) const {
  Sequence sequence = blocks_[number / block_size];
  for (int rank = 0, inner_rank = 0; rank < tiles_; ++rank) {
    if (sequence[rank] == 0) sequence[rank] = places_[number % block_size][inner_rank++];
  }
  return sequence;
}

std::vector<std::uint16_t> Orders::all_shifted() const {
  std::vector<std::uint16_t> numbers(count() * shift_count);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t number = i / shift_count;
    const Order order{static_cast<std::uint16_t>(number / block_size),
                      static_cast<std::uint8_t>(number % block_size)};
    numbers[i] = static_cast<std::uint16_t>(number_of(shifted(order, i % shift_count)));
  }
  return numbers;
}

}  // namespace puzzlebench::sliding::detail
