#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <map>
#include <memory>

#include "kernels/device/system.hpp"
#include "kernels/host_device.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// Items in device memory. On the `thrust` back end a host pointer in a kernel would go unnoticed,
/// so kernels take only these, and only a Buffer or the Workspace can make one.
template <class Item>
class DeviceSpan {
 public:
  DeviceSpan() = default;

  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE std::size_t size() const { return size_; }
  [[nodiscard]] PUZZLEBENCH_HOST_DEVICE bool empty() const { return size_ == 0; }

  PUZZLEBENCH_DEVICE Item& operator[](std::size_t index) const {
    assert(index < size_);
    return items_[index];
  }

  /// The items from `begin`, but no more than `most`.
  [[nodiscard]] DeviceSpan from(std::size_t begin, std::size_t most = SIZE_MAX) const {
    assert(begin <= size_);
    return {items_ + begin, std::min(most, size_ - begin)};
  }
  [[nodiscard]] DeviceSpan first(std::size_t count) const {
    assert(count <= size_);
    return {items_, count};
  }

 private:
  template <class>
  friend class Buffer;
  friend class Workspace;

  DeviceSpan(Item* items, std::size_t size) : items_(items), size_(size) {}

  Item* items_ = nullptr;
  std::size_t size_ = 0;
};

/// One allocation of device memory. It is empty if the device refused it.
class Allocation {
 public:
  Allocation() = default;
  explicit Allocation(std::size_t bytes) : memory_(System::allocate(bytes), Release{bytes}) {}

  [[nodiscard]] char* memory() const { return memory_.get(); }
  [[nodiscard]] std::size_t bytes() const { return memory_ ? memory_.get_deleter().bytes : 0; }

 private:
  struct Release {
    std::size_t bytes;
    void operator()(char* memory) const { System::release(memory, bytes); }
  };

  std::unique_ptr<char, Release> memory_{nullptr, Release{0}};
};

/// Hands out the parts of one stretch of device memory, first fit. It is Thrust's allocator too.
class Pool {
 public:
  using value_type = char;  // NOLINT(readability-identifier-naming)

  /// As cudaMalloc aligns, which CUB counts on.
  static constexpr std::size_t alignment = 256;

  Pool() = default;
  Pool(char* memory, std::size_t bytes) : memory_(memory), bytes_(bytes) {}

  [[nodiscard]] bool is_idle() const { return lent_.empty(); }

  /// What a part of `bytes` takes of the pool.
  [[nodiscard]] static constexpr std::size_t room_for(std::size_t bytes) {
    return ((bytes / alignment) + 1) * alignment;
  }

  char* allocate(std::size_t bytes) {
    const std::size_t rounded = room_for(bytes);
    std::size_t gap = 0;
    for (const auto& [begin, end] : lent_) {
      if (begin - gap >= rounded) break;
      gap = end;
    }
    if (rounded > bytes_ - gap) throw OutOfMemory(gap + rounded, bytes_);
    lent_.emplace(gap, gap + rounded);
    return memory_ + gap;
  }

  void deallocate(const char* memory, std::size_t /*bytes*/) noexcept {
    lent_.erase(static_cast<std::size_t>(memory - memory_));
  }

 private:
  char* memory_ = nullptr;
  std::size_t bytes_ = 0;
  std::map<std::size_t, std::size_t> lent_;  ///< Where each part begins and ends.
};

/// Items borrowed from a pool. They start with whatever the memory last held.
template <class Item>
class Buffer {
 public:
  Buffer(Pool& pool, std::size_t count)
      : memory_(pool.allocate(count * sizeof(Item)), GiveBack{&pool}), count_(count) {}

  [[nodiscard]] DeviceSpan<Item> span() const {
    return {reinterpret_cast<Item*>(memory_.get()), count_};
  }
  [[nodiscard]] std::size_t size() const { return count_; }

  /// Forgets all but the first `count`.
  void shorten(std::size_t count) {
    assert(count <= count_);
    count_ = count;
  }

 private:
  struct GiveBack {
    Pool* pool;
    void operator()(const char* memory) const { pool->deallocate(memory, 0); }
  };

  std::unique_ptr<char, GiveBack> memory_;
  std::size_t count_;
};

/// The number of the first indices below `count` for which `holds` is true. It is true up to some
/// index and false from there on.
template <class Holds>
PUZZLEBENCH_DEVICE std::size_t count_leading(std::size_t count, Holds holds) {
  std::size_t low = 0;
  while (low < count) {
    const std::size_t middle = low + ((count - low) / 2);
    if (holds(middle)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
