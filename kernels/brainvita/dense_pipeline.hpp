// The dense sweep on a device: a launch for each wave of independent blocks, and then a count.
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

/// The device's form of some tables, where `place(vector)` gives each array's span.
template <class Place>
DenseLayout placed(const dense::LayoutOf<dense::HostArray>& layout, Place place) {
  return {layout.shape,
          place(layout.tiles),
          place(layout.pages),
          place(layout.slot_images),
          place(layout.places),
          place(layout.masks),
          place(layout.symmetries),
          place(layout.image_flips),
          place(layout.shears),
          place(layout.allowed_by_page),
          place(layout.allowed_by_slot)};
}

template <class Place>
DenseSweep placed(const dense::SweepOf<dense::HostArray>& sweep, Place place) {
  return {place(sweep.first_steps), place(sweep.steps), place(sweep.within_block),
          place(sweep.seeds)};
}

/// Copies arrays to the device, and keeps them there.
class Uploads {
 public:
  explicit Uploads(Workspace& workspace) : workspace_(workspace) {}

  template <class Tables>
  auto operator()(const Tables& tables) {
    return placed(tables, [this]<class Item>(const std::vector<Item>& items) {
      const auto buffer =
          std::make_shared<Buffer<Item>>(workspace_.upload(std::span<const Item>(items)));
      buffers_.push_back(buffer);
      return buffer->span();
    });
  }

  template <class Tables>
  static std::uint64_t bytes_for(const Tables& tables) {
    std::uint64_t bytes = 0;
    placed(tables, [&]<class Item>(const std::vector<Item>& items) {
      bytes += (items.size() * sizeof(Item)) + Pool::alignment;
      return DeviceSpan<Item>();
    });
    return bytes;
  }

 private:
  Workspace& workspace_;
  std::vector<std::shared_ptr<void>> buffers_;
};

class DensePipeline {
 public:
  static std::uint64_t bytes_for(const dense::Tables& tables) {
    return Uploads::bytes_for(tables.layout) + Uploads::bytes_for(tables.forwards) +
           Uploads::bytes_for(tables.backwards) + (tables.blocks() * sizeof(dense::Block)) +
           (Tallies::count * (Tallies::copies + 1) * sizeof(std::uint64_t)) + (3 * Pool::alignment);
  }

  DensePipeline(Workspace& workspace, const dense::Tables& tables, const Call& call)
      : workspace_(workspace),
        tables_(tables),
        call_(call),
        upload_(workspace),
        layout_(upload_(tables.layout)),
        bitmap_(workspace.allocate<dense::Block>(tables.blocks())),
        sums_(workspace.allocate<std::uint64_t>(Tallies::count * Tallies::copies)),
        totals_(workspace.allocate<std::uint64_t>(Tallies::count)) {}

  std::vector<LevelCounts> run() {
    std::vector<LevelCounts> levels(Tallies::levels);
    sweep(/*forwards=*/true);
    const std::vector<std::uint64_t> reached = count(/*counts_jumps=*/true);
    for (std::size_t pegs = 0; pegs < levels.size(); ++pegs)
      levels[pegs] = {reached[Tallies::levels + pegs], reached[pegs], 0};
    if (!tables_.counts_winning || levels[1].unique == 0) return levels;
    sweep(/*forwards=*/false);
    const std::vector<std::uint64_t> winning = count(/*counts_jumps=*/false);
    for (std::size_t pegs = 0; pegs < levels.size(); ++pegs) levels[pegs].winning = winning[pegs];
    return levels;
  }

 private:
  /// Launches `kernel` on the threads from `first` up to `end`, in batches that heed the deadline.
  template <class Kernel>
  void launch(std::uint64_t first, std::uint64_t end, Kernel kernel) {
    const double passes = tables_.counts_winning ? 4 : 2;
    const std::size_t batch = 8 * workspace_.batch_size();
    for (kernel.first_thread = first; kernel.first_thread < end; kernel.first_thread += batch) {
      call_.checkpoint(threads_done_ / passes / static_cast<double>(bitmap_.size()));
      const std::size_t count = std::min(batch, end - kernel.first_thread);
      workspace_.launch(count, kernel);
      threads_done_ += static_cast<double>(count);
      // Launches only queue, so without a wait the deadline would be checked before any work.
      queued_ += count;
      if (queued_ < batch) continue;
      workspace_.synchronise();
      queued_ = 0;
    }
  }

  void sweep(bool forwards) {
    const FillBlock fill{layout_, upload_(forwards ? tables_.forwards : tables_.backwards),
                         bitmap_.span(), 0, forwards};
    const std::size_t waves = tables_.waves.size() - 1;
    for (std::size_t i = 0; i < waves; ++i) {
      const std::size_t wave = forwards ? waves - 1 - i : i;
      launch(tables_.waves[wave], tables_.waves[wave + 1], fill);
    }
  }

  std::vector<std::uint64_t> count(bool counts_jumps) {
    const Tallies tallies{sums_.span()};
    workspace_.clear(tallies.sums);
    launch(0, tables_.waves.back(), CountBlock{layout_, bitmap_.span(), tallies, 0, counts_jumps});
    workspace_.launch(Tallies::count, SumCopies{tallies, totals_.span()});
    std::vector<std::uint64_t> totals;
    workspace_.download(totals_.span(), totals);
    return totals;
  }

  Workspace& workspace_;
  const dense::Tables& tables_;
  const Call& call_;
  Uploads upload_;
  DenseLayout layout_;
  Buffer<dense::Block> bitmap_;
  Buffer<std::uint64_t> sums_;
  Buffer<std::uint64_t> totals_;
  double threads_done_ = 0;
  std::size_t queued_ = 0;
};

inline std::vector<LevelCounts> run_dense(Workspace& workspace, const dense::Tables& tables,
                                          const Call& call) {
  workspace.reserve(DensePipeline::bytes_for(tables), 0, call.memory_limit);
  return DensePipeline(workspace, tables, call).run();
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
