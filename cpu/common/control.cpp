#include "cpu/common/control.hpp"

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench {

void Control::stop_after(double seconds) {
  deadline = Clock::now() +
             std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

void Control::stop_within(double seconds) {
  if (!deadline || seconds < -seconds_since(*deadline)) stop_after(seconds);
}

void Control::check_time() const {
  if (should_stop()) throw TimeLimitError("the time limit ended the work before the answer");
}

void Control::set_aside(std::uint64_t bytes) {
  whole_limit = whole_limit.value_or(memory_limit);
  memory_limit -= std::min(memory_limit, bytes);
  overhead += bytes;
}

void Control::check_memory(double bytes, std::string_view claim) const {
  if (bytes <= static_cast<double>(memory_limit)) return;
  // The overhead differs a little from one run to the next, and more with many threads.
  const double padding = whole_limit ? (1.125 * static_cast<double>(overhead)) + (2U << 20U) : 0;
  throw MemoryLimitError(fmt::format("{} {} of memory, and the limit is {}", claim,
                                     format_bytes_upwards(bytes + padding), limit_in_words()));
}

void Control::check_growth(double bytes, std::string_view claim) const {
  if (bytes <= static_cast<double>(memory_limit)) return;
  throw MemoryLimitError(
      fmt::format("{} more memory than the limit, which is {}", claim, limit_in_words()));
}

std::string Control::limit_in_words() const {
  return format_bytes(static_cast<double>(whole_limit.value_or(memory_limit)));
}

void Control::add_traffic(double moved, double working_set) const {
  if (traffic == nullptr) return;
  const std::scoped_lock lock(traffic->mutex);
  traffic->moved_bytes += moved;
  traffic->working_set_bytes = std::max(traffic->working_set_bytes, working_set);
}

}  // namespace puzzlebench
