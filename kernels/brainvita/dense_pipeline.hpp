// The dense sweep on a device: a launch for each wave of independent blocks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/brainvita/dense_kernels.hpp"
#include "kernels/device/workspace.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// The device's form of the tables, where `place(vector)` gives each array's span.
template <class Place>
DenseLayout placed(const dense::LayoutOf<dense::HostArray>& layout, Place place) {
  return {layout.shape,
          place(layout.tiles),
          place(layout.pages),
          place(layout.aliases),
          place(layout.slot_images),
          place(layout.places),
          place(layout.lines),
          place(layout.line_images),
          place(layout.slot_lines),
          place(layout.inner_lines),
          place(layout.masks),
          place(layout.symmetries),
          place(layout.image_flips),
          place(layout.shears),
          place(layout.seeds)};
}

class DensePipeline {
 public:
  static std::uint64_t bytes_for(const dense::Tables& tables) {
    std::uint64_t bytes =
        ((tables.words() + sum_count) * sizeof(std::uint64_t)) + (2 * Pool::alignment);
    placed(tables.layout, [&]<class Item>(const dense::HostArray<Item>& items) {
      bytes += (items.size() * sizeof(Item)) + Pool::alignment;
      return DeviceSpan<Item>();
    });
    return bytes;
  }

  DensePipeline(Workspace& workspace, const dense::Tables& tables, const Call& call)
      : workspace_(workspace),
        tables_(tables),
        call_(call),
        bitmap_(workspace.allocate<std::uint64_t>(tables.words())),
        sums_(workspace.allocate<std::uint64_t>(sum_count)),
        layout_(placed(tables.layout, [this](const auto& items) { return upload(items); })) {}

  std::vector<LevelCounts> run() {
    std::vector<LevelCounts> levels(Tallies::levels);
    const std::vector<std::uint64_t> reached = sweep(/*forwards=*/true);
    for (std::size_t pegs = 0; pegs < levels.size(); ++pegs)
      levels[pegs] = {reached[Tallies::levels + pegs], reached[pegs], 0};
    if (!tables_.counts_winning || levels[tables_.pegs_at_end].unique == 0) return levels;
    const std::vector<std::uint64_t> winning = sweep(/*forwards=*/false);
    for (std::size_t pegs = 0; pegs < levels.size(); ++pegs) levels[pegs].winning = winning[pegs];
    return levels;
  }

 private:
  static constexpr std::size_t sum_count = Tallies::count * Tallies::copies;

  template <class Item>
  DeviceSpan<Item> upload(const dense::HostArray<Item>& items) {
    const Step step("upload plan");
    const auto buffer =
        std::make_shared<Buffer<Item>>(workspace_.upload(std::span<const Item>(items)));
    uploads_.push_back(buffer);
    return buffer->span();
  }

  /// Returns the tallies.
  std::vector<std::uint64_t> sweep(bool forwards) {
    const Step step(forwards ? "sweep forwards" : "sweep backwards");
    workspace_.clear(sums_.span());
    const std::vector<dense::Wave>& waves = tables_.waves;
    for (std::size_t i = 0; i < waves.size(); ++i)
      fill(waves[forwards ? waves.size() - 1 - i : i], forwards);
    std::vector<std::uint64_t> sums;
    workspace_.download(sums_.span(), sums);
    for (std::size_t i = Tallies::count; i < sums.size(); ++i) sums[i % Tallies::count] += sums[i];
    sums.resize(Tallies::count);
    return sums;
  }

  /// Launches a wave in batches that heed the deadline. Each is given only its own tiles and seeds,
  /// so that its warps have few to search.
  void fill(const dense::Wave& wave, bool forwards) {
    const auto tile_of = [&tiles = tables_.layout.tiles](std::uint64_t warp_number) -> std::size_t {
      return std::ranges::upper_bound(tiles, warp_number, {}, &dense::Tile::first_warp) -
             tiles.begin() - 1;
    };
    const double all_warps =
        static_cast<double>(tables_.waves.back().end_warp) * (tables_.counts_winning ? 2 : 1);
    const std::size_t batch = 2 * workspace_.batch_size();
    FillBlock kernel{layout_, bitmap_.span(), {sums_.span()}, wave.first_warp, forwards};
    kernel.layout.seeds = forwards ? layout_.seeds.first(wave.first_finish).from(wave.first_start)
                                   : layout_.seeds.first(wave.end_finish).from(wave.first_finish);
    for (; kernel.first_warp < wave.end_warp; kernel.first_warp += batch) {
      call_.checkpoint(warps_done_ / all_warps);
      const std::size_t warps = std::min(batch, wave.end_warp - kernel.first_warp);
      kernel.layout.tiles = layout_.tiles.first(tile_of(kernel.first_warp + warps - 1) + 1)
                                .from(tile_of(kernel.first_warp));
      workspace_.launch_warps(warps, kernel);
      warps_done_ += static_cast<double>(warps);
      // Launches only queue, so without a wait the deadline would be checked before any work.
      queued_ += warps;
      if (queued_ < batch) continue;
      workspace_.synchronise();
      queued_ = 0;
    }
  }

  Workspace& workspace_;
  const dense::Tables& tables_;
  const Call& call_;
  Buffer<std::uint64_t> bitmap_;
  Buffer<std::uint64_t> sums_;
  std::vector<std::shared_ptr<void>> uploads_;
  DenseLayout layout_;
  double warps_done_ = 0;
  std::size_t queued_ = 0;
};

inline std::vector<LevelCounts> run_pipeline(Workspace& workspace, const dense::Tables& tables,
                                             const Call& call) {
  const Step pipeline("dense");
  workspace.reserve(DensePipeline::bytes_for(tables), 0, call.memory_limit);
  return DensePipeline(workspace, tables, call).run();
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
