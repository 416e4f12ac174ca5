#include "cpu/brainvita/frontier/pass_sets.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "cpu/brainvita/core/pieces.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

constexpr std::size_t keys_at_a_time = 2048;

}  // namespace

PassSets::PassSets(KeyCode code, unsigned shard_bits, std::span<const std::size_t> wanted,
                   Team& team, std::span<Key> slots)
    : code_(code),
      shard_bits_(shard_bits),
      team_(team),
      slots_(slots),
      routes_(std::size_t{1} << shard_bits) {
  for (const std::size_t shard : wanted) {
    Route& route = routes_[shard];
    route.rank = static_cast<std::uint32_t>(team.owner_of(shard));
    (route.rank == team.rank() ? route.is_own : route.is_others) = 1;
    if (route.is_own != 0) own_.push_back(shard);
  }
  slots_each_ = slots.size() / std::max<std::size_t>(1, own_.size());
  for (std::size_t i = 0; i < own_.size(); ++i) routes_[own_[i]].first_slot = i * slots_each_;
}

void PassSets::insert(std::span<Key> keys) {
  const auto home = [code = code_, bits = shard_bits_, routes = routes_.data(),
                     homes = slots_each_ - slack](Key key, std::size_t /*slots*/) {
    return routes[code.shard_of(key, bits)].first_slot +
           scale_down(code.place_of(key, bits), homes);
  };
  if (!overflowed_ && !PositionSet(slots_, home).insert(keys)) overflowed_ = true;
}

void PassSets::add(std::span<Cells> positions) {
  const KeyCode code = code_;
  const unsigned bits = shard_bits_;
  const Route* const routes = routes_.data();
  std::array<Key, keys_at_a_time> others;
  while (!positions.empty()) {
    const std::span<Cells> piece = positions.first(std::min(others.size(), positions.size()));
    positions = positions.subspan(piece.size());
    std::size_t own_count = 0;
    std::size_t others_count = 0;
    for (const Cells position : piece) {  // Branch-free, since a key's shard is random.
      const Key key = code.key_of(position);
      const Route& route = routes[code.shard_of(key, bits)];
      piece[own_count] = others[others_count] = key;
      own_count += route.is_own;
      others_count += route.is_others;
    }
    insert(piece.first(own_count));
    if (others_count == 0) continue;
    std::vector<Key>& kept = kept_.local();
    kept.insert(kept.end(), others.data(), others.data() + others_count);
  }
}

void PassSets::swap() {
  if (team_.size() == 1) return;
  std::vector<std::size_t> counts(team_.size());
  if (team_.size() == 2) {  // All go one way.
    outgoing_.clear();
    for (const std::vector<Key>& kept : kept_)
      outgoing_.insert(outgoing_.end(), kept.begin(), kept.end());
    counts[1 - team_.rank()] = outgoing_.size();
  } else {
    const auto rank_of = [&](Key key) { return routes_[code_.shard_of(key, shard_bits_)].rank; };
    for (const std::vector<Key>& kept : kept_) {
      for (const Key key : kept) ++counts[rank_of(key)];
    }
    std::vector<std::size_t> next(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), next.begin(), std::size_t{0});
    outgoing_.resize(next.back() + counts.back());
    for (const std::vector<Key>& kept : kept_) {
      for (const Key key : kept) outgoing_[next[rank_of(key)]++] = key;
    }
  }
  for (std::vector<Key>& kept : kept_) kept.clear();
  team_.exchange(outgoing_, counts, incoming_);
  for_each_piece(std::span(incoming_), keys_at_a_time,
                 [&](std::size_t, std::span<Key> piece) { insert(piece); });
}

std::span<Key> PassSets::take_sorted(std::size_t index) {
  const std::span<Key> keys = pack(slots_.subspan(index * slots_each_, slots_each_));
  // Each key is within a short probe of its place, which suits an insertion sort.
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const Key key = keys[i];
    std::size_t place = i;
    for (; place > 0 && keys[place - 1] > key; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
  return keys;
}

}  // namespace puzzlebench::brainvita::detail
