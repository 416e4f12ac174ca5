#include "cpu/brainvita/dense/window.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {

Window::Window(const Plan& plan, const ShardMap& map, Direction direction, Team& team)
    : sweep(plan, direction),
      bitmap(plan),
      plan_(plan),
      map_(map),
      team_(team),
      wants_(team.size(), std::vector<bool>(plan.outer.pages.size())) {
  std::vector<std::uint16_t> owners(team.size() > 1 ? plan.outer.pages.size() : 0);
  for (std::uint32_t page = 0; page < owners.size(); ++page)
    owners[page] = static_cast<std::uint16_t>(owner_of(map.shard_of(page)));
  const std::size_t rank = team.rank();
  for (std::uint32_t page = 0; page < owners.size(); ++page) {
    for (const Step& step : sweep.steps_into(page)) {
      if ((owners[page] == rank) != (owners[step.source_page] == rank))
        wants_[owners[page]][step.source_page] = true;
    }
  }
  measure_waves();
}

void Window::measure_waves() {
  bytes_.resize(plan_.layout.total_weight() + 1);
  for (const Band& pages : plan_.outer.page_bands) {
    std::size_t held = 0;
    for (std::uint32_t page = pages.begin; page < pages.end; ++page)
      held += owns(map_.shard_of(page)) || wants_[team_.rank()][page] ? 1 : 0;
    for (const Band& slots : plan_.outer.slot_bands) {
      if (slots.parity == pages.parity)
        bytes_[pages.weight + slots.weight] += held * slots.size() * sizeof(Block);
    }
  }
  const Team::Words all = team_.gather(bytes_);
  for (std::size_t i = 0; i < all.size(); ++i)
    bytes_[i % bytes_.size()] = std::max(bytes_[i % bytes_.size()], all[i]);
}

std::uint64_t Window::bytes_held() const {
  std::uint64_t bytes = 0;
  for (const auto& [weight, wave] : waves_) bytes += bytes_[weight];
  return bytes;
}

std::set<int> Window::weights_held() const {
  std::set<int> weights;
  for (const auto& [weight, wave] : waves_) weights.insert(weight);
  return weights;
}

Wave& Window::open(int weight) {
  Wave& wave = waves_[weight];
  wave.runs = map_.runs_with(weight);
  std::vector<std::size_t> ends{0};
  for (std::size_t shard = 0; shard < map_.count(); ++shard)
    ends.push_back(ends.back() + (owns(shard) ? map_.blocks_in(wave.runs[shard]) : 0));
  wave.own = PageBuffer(ends.back() * sizeof(Block));
  wave.copies = PageBuffer(bytes_[weight] - (ends.back() * sizeof(Block)));
  for (std::size_t shard = 0; shard < map_.count(); ++shard)
    wave.shards.push_back(wave.own.as<Block>().subspan(ends[shard], ends[shard + 1] - ends[shard]));
  return wave;
}

void Window::for_own_shards(const std::function<void(std::size_t)>& work) const {
  const std::size_t first = first_shard_of(team_.rank());
  for_each_in_order(first_shard_of(team_.rank() + 1) - first,
                    [&](std::size_t i) { work(first + i); });
}

void Window::publish(int weight) {
  Wave& wave = waves_.at(weight);
  std::vector<std::vector<Run>> occupied(map_.count());
  for_own_shards([&](std::size_t shard) {
    for_each_run(plan_, wave.runs[shard], wave.shards[shard],
                 [&](Run run, std::span<Block> blocks) {
                   bitmap.place(run, blocks.data(), has_positions(blocks));
                   if (bitmap.is_occupied(run)) occupied[shard].push_back(run);
                 });
  });
  for (const std::vector<Run>& runs : occupied)
    wave.occupied.insert(wave.occupied.end(), runs.begin(), runs.end());
  wave.is_shown = true;
}

std::span<const Run> Window::sent_by(const Wave& wave, std::size_t rank, std::size_t round) const {
  const std::size_t shard = first_shard_of(rank) + round;
  return shard < first_shard_of(rank + 1) ? wave.runs[shard] : std::span<const Run>();
}

// A run travels as a word that says whether it is occupied, and then any blocks.
void Window::pack(Run run, Team::Words& words) const {
  words.push_back(bitmap.is_occupied(run) ? 1 : 0);
  if (!bitmap.is_occupied(run)) return;
  const auto* const first = reinterpret_cast<const std::uint64_t*>(bitmap.blocks(run));
  words.insert(words.end(), first, first + (plan_.outer.size_of(run) * block_words));
}

// A round sends one shard of each rank.
void Window::swap_copies(int weight) {
  if (team_.size() == 1) return;
  Wave& wave = waves_.at(weight);
  const std::size_t own_rank = team_.rank();
  Block* room = wave.copies.as<Block>().data();
  std::vector<std::size_t> counts(team_.size());
  for (std::size_t round = 0; round < first_shard_of(1); ++round) {
    outgoing_.clear();
    for (std::size_t rank = 0; rank < team_.size(); ++rank) {
      const std::size_t before = outgoing_.size();
      for (const Run run : sent_by(wave, own_rank, round)) {
        if (wants_[rank][run.page]) pack(run, outgoing_);
      }
      counts[rank] = outgoing_.size() - before;
    }
    team_.exchange(outgoing_, counts, incoming_);
    const std::uint64_t* next = incoming_.data();
    for (std::size_t rank = 0; rank < team_.size(); ++rank) {
      for (const Run run : sent_by(wave, rank, round)) {
        if (!wants_[own_rank][run.page] || *next++ == 0) continue;
        const std::size_t size = plan_.outer.size_of(run);
        std::memcpy(room, next, size * sizeof(Block));
        bitmap.place(run, room, true);
        wave.occupied.push_back(run);
        room += size;
        next += size * block_words;
      }
    }
  }
}

void Window::show(Wave& wave, bool is_shown) {
  if (std::exchange(wave.is_shown, is_shown) == is_shown) return;
  for (const Run run : wave.occupied) bitmap.set_occupied(run, is_shown);
}

void Window::show_only(const std::set<int>& weights) {
  for (auto& [weight, wave] : waves_) show(wave, weights.contains(weight));
}

PageBuffer Window::close(int weight) {
  auto wave = waves_.extract(weight);
  show(wave.mapped(), false);
  return std::move(wave.mapped().own);
}

}  // namespace puzzlebench::brainvita::detail
