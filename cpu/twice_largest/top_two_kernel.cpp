// Each lane keeps its own top two. No step branches on a value, so the order of the input makes no
// difference to the time.
#include "cpu/twice_largest/top_two_kernel.hpp"

#include <algorithm>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::twice_largest::detail::PUZZLEBENCH_ISA {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int64_t, 4> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

struct LaneTops {
  hn::Vec<decltype(tag)> first;
  hn::Vec<decltype(tag)> second;
};

HWY_INLINE void add_lanes(LaneTops& tops, const std::int64_t* values) {
  const auto next = hn::LoadU(tag, values);
  const auto is_first = hn::Gt(next, tops.first);
  tops.second = hn::Max(tops.second, hn::IfThenElse(is_first, tops.first, next));
  tops.first = hn::IfThenElse(is_first, next, tops.first);
}

HWY_INLINE void add_value(std::array<std::int64_t, 2>& top, std::int64_t value) {
  top = {std::max(top[0], value), std::max(top[1], std::min(top[0], value))};
}

HWY_INLINE void add_tops(std::array<std::int64_t, 2>& top, const LaneTops& tops) {
  std::array<std::int64_t, 2 * lanes> values{};
  hn::StoreU(tops.first, tag, values.data());
  hn::StoreU(tops.second, tag, values.data() + lanes);
  for (const std::int64_t value : values) add_value(top, value);
}

std::array<std::int64_t, 2> top_two(std::span<const std::int64_t> values) {
  // A comparison takes several cycles, so four sets of lanes take turns.
  LaneTops a{hn::Set(tag, INT64_MIN), hn::Set(tag, INT64_MIN)};
  LaneTops b = a;
  LaneTops c = a;
  LaneTops d = a;
  for (; values.size() >= 4 * lanes; values = values.subspan(4 * lanes)) {
    add_lanes(a, values.data());
    add_lanes(b, values.data() + lanes);
    add_lanes(c, values.data() + (2 * lanes));
    add_lanes(d, values.data() + (3 * lanes));
  }
  std::array<std::int64_t, 2> top{INT64_MIN, INT64_MIN};
  for (const LaneTops& tops : {a, b, c, d}) add_tops(top, tops);
  for (const std::int64_t value : values) add_value(top, value);
  return top;
}

}  // namespace

extern const Kernels kernels{.top_two = top_two};

}  // namespace puzzlebench::twice_largest::detail::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
