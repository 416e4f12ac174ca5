#pragma once

#include <algorithm>
#include <any>
#include <cassert>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include "kernels/device/memory.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// The warps that it takes to give each of `items` a lane.
[[nodiscard]] constexpr std::size_t warps_for(std::size_t items) {
  return (items + warp::size - 1) / warp::size;
}

/// Marks a step of a pipeline for as long as it lives. On a GPU it is an NVTX range, which `nsys`
/// draws and `ncu --nvtx-include` selects kernels by.
class Step {
 public:
  explicit Step(const char* name) { begin_range(name); }
  Step(const Step&) = delete;
  Step(Step&&) = delete;
  Step& operator=(const Step&) = delete;
  Step& operator=(Step&&) = delete;
  ~Step() { end_range(); }
};

// NOLINTBEGIN(readability-static-accessed-through-instance): only one System has no state.

/// All that a pipeline may do with a device. Its pool of memory is one allocation that outlives the
/// call, so a call that needs no more than an earlier one allocates nothing.
class Workspace {
 public:
  explicit Workspace(int index) : system_(index) {}

  /// Frees the pool, so that the next call must allocate one.
  void release() noexcept {
    if (held_.bytes() > 0) time_allocation([&] { held_ = {}; });
  }

  void tune(const Tuning& tuning) { system_.tune(tuning); }
  [[nodiscard]] std::size_t lanes() const { return system_.lanes(); }
  [[nodiscard]] std::uint64_t usable_bytes() const { return system_.free_bytes(); }
  /// How many threads of a heavy kernel keep the device busy for some tens of milliseconds.
  [[nodiscard]] std::size_t batch_size() const { return 64 * lanes(); }

  void synchronise() {
    ++counted_.host_waits;
    system_.synchronise();
  }

  Times take_times() {
    const Times timed = system_.take_times();
    counted_.transfer_s = timed.transfer_s;
    counted_.kernel_s = timed.kernel_s;
    return std::exchange(counted_, {});
  }

  /// Returns the bytes that may be used, or throws OutOfMemory if that is under `least`. Resident
  /// tables make way if they must, the least recently used first.
  std::uint64_t check_room(std::uint64_t least, std::uint64_t limit) {
    const std::uint64_t usable = std::min(limit, usable_bytes());
    if (least > usable) throw OutOfMemory(least, usable);
    residents_.remove_if([](const Resident& one) { return one.owner.expired(); });
    while (resident_bytes() > usable - least) residents_.pop_front();
    return usable - resident_bytes();
  }

  /// Starts a call with a pool of `wanted` bytes, or as near as can be had, and returns its size.
  std::size_t reserve(std::uint64_t least, std::uint64_t wanted, std::uint64_t limit) {
    assert(pool_.is_idle());
    const std::size_t asked = std::min(std::max(least, wanted), check_room(least, limit));
    // What was refused is not asked for again while the smaller pool serves.
    if (held_.bytes() < least || (asked > held_.bytes() && asked != last_asked_)) {
      last_asked_ = asked;
      for (std::size_t bytes = asked; !grow_to(bytes); bytes = std::max(least, bytes / 2)) {
        if (bytes == least) throw OutOfMemory(least, 0);
      }
    }
    pool_ = Pool(held_.memory(), std::min(asked, held_.bytes()));
    return std::min(asked, held_.bytes());
  }

  /// Returns `lay_out(place)`, where `place(items)` gives a span of the host's items on the device.
  /// They are copied only once, and stay for as long as `owner` lives. Call it before `reserve`,
  /// with that call's `least` and `limit`.
  template <class LayOut>
  auto resident(const std::shared_ptr<const void>& owner, std::uint64_t least, std::uint64_t limit,
                LayOut lay_out) {
    std::size_t bytes = 0;
    auto tables = lay_out([&]<class Item>(std::span<const Item> items) {
      bytes += Pool::room_for(items.size_bytes());
      return DeviceSpan<Item>();
    });
    std::list<Resident> own;
    const auto found = std::ranges::find_if(
        residents_, [&](const Resident& one) { return one.owner.lock() == owner; });
    if (found != residents_.end()) own.splice(own.end(), residents_, found);
    check_room(bytes + least, limit);
    if (own.empty()) {
      const Step step("upload tables");
      release();
      Allocation allocation(bytes);
      if (allocation.bytes() == 0) throw OutOfMemory(bytes + least, 0);
      Pool pool(allocation.memory(), bytes);
      tables = lay_out([&]<class Item>(std::span<const Item> items) {
        auto* const room = reinterpret_cast<Item*>(pool.allocate(items.size_bytes()));
        return upload(items, DeviceSpan<Item>(room, items.size()));
      });
      own.push_back({owner, std::move(allocation), tables});
    }
    residents_.splice(residents_.end(), own);
    return std::any_cast<decltype(tables)>(residents_.back().tables);
  }

  template <class Item>
  [[nodiscard]] Buffer<Item> allocate(std::size_t count) {
    return {pool_, count};
  }

  /// Copies `items` to the start of `room`, and returns them there.
  template <class Item>
  DeviceSpan<Item> upload(std::span<const Item> items, DeviceSpan<Item> room) {
    assert(items.size() <= room.size());
    if (items.empty()) return {};
    ++counted_.host_waits;
    system_.upload(room.items_, items.data(), items.size_bytes());
    return room.first(items.size());
  }

  template <class Item>
  [[nodiscard]] Buffer<Item> upload(std::span<const Item> items) {
    Buffer<Item> buffer = allocate<Item>(items.size());
    upload(items, buffer.span());
    return buffer;
  }

  /// Adds `items` to the end of `host`.
  template <class Item>
  void download(DeviceSpan<Item> items, std::vector<Item>& host) {
    if (items.empty()) return;
    host.resize(host.size() + items.size());
    ++counted_.host_waits;
    system_.download(&host[host.size() - items.size()], items.items_, items.size() * sizeof(Item));
  }

  template <class Item>
  [[nodiscard]] Item read(DeviceSpan<Item> items, std::size_t index) {
    assert(index < items.size());
    Item item{};
    ++counted_.host_waits;
    system_.download(&item, items.items_ + index, sizeof(Item));
    return item;
  }

  template <class Item>
  void copy(DeviceSpan<Item> items, DeviceSpan<Item> room) {
    assert(items.size() <= room.size());
    if (!items.empty()) system_.copy(room.items_, items.items_, items.size() * sizeof(Item));
  }

  template <class Item>
  void clear(DeviceSpan<Item> items) {
    system_.clear(items.items_, items.size() * sizeof(Item));
  }

  /// Calls `kernel(i)` on the device for every i below `count`, in any order.
  template <class Kernel>
  void launch(std::size_t count, const Kernel& kernel) {
    if (count == 0) return;
    ++counted_.launches;
    system_.launch(count, kernel);
  }

  /// The same, but a whole warp makes each call. tbb_warp.hpp says how to write such a kernel.
  template <class Kernel>
  void launch_warps(std::size_t count, const Kernel& kernel) {
    if (count == 0) return;
    ++counted_.launches;
    system_.launch_warps(count, kernel);
  }

  /// Sorts up to 2^31 keys by their bits from `first_bit` up to `end_bit`, above which they have
  /// none. It borrows a little more than their size, from `spare` or else from the pool. It is a
  /// template so that nvcc compiles its kernels only for a program that calls it.
  template <class Key = std::uint64_t>
  void sort(DeviceSpan<Key> keys, int first_bit, int end_bit, DeviceSpan<Key> spare = {}) {
    if (keys.size() < 2) return;
    ++counted_.launches;
    Pool lent(reinterpret_cast<char*>(spare.items_), spare.size() * sizeof(Key));
    system_.sort(keys.items_, keys.size(), first_bit, end_bit, spare.empty() ? pool_ : lent);
  }

  /// `start` combined with `term(i)` for every i below `count`, in any order.
  template <class Sum, class Term, class Combine>
  [[nodiscard]] Sum reduce(std::uint32_t count, Sum start, Term term, Combine combine) {
    ++counted_.launches;
    ++counted_.host_waits;
    return system_.with_policy(pool_, [&](const auto& policy) {
      return thrust::transform_reduce(policy, Indices(0), Indices(count), term, start, combine);
    });
  }

 private:
  using Indices = thrust::counting_iterator<std::uint32_t>;

  struct Resident {
    std::weak_ptr<const void> owner;
    Allocation allocation;
    std::any tables;
  };

  [[nodiscard]] std::size_t resident_bytes() const {
    std::size_t bytes = 0;
    for (const Resident& one : residents_) bytes += one.allocation.bytes();
    return bytes;
  }

  bool grow_to(std::size_t bytes) {
    release();
    time_allocation([&] { held_ = Allocation(bytes); });
    return held_.bytes() > 0;
  }

  template <class Work>
  void time_allocation(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    counted_.allocation_s += std::max(taken.count(), 1e-9);
  }

  System system_;
  std::list<Resident> residents_;  ///< The most recently used is last.
  Allocation held_;
  std::size_t last_asked_ = 0;
  Pool pool_;
  Times counted_;
};
// NOLINTEND(readability-static-accessed-through-instance)

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
