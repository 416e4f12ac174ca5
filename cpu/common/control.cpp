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

void Control::check_memory(double bytes, std::string_view claim) const {
  const auto limit = static_cast<double>(memory_limit);
  if (bytes <= limit) return;
  throw MemoryLimitError(fmt::format("{} {} of memory, and the limit is {}", claim,
                                     format_bytes(bytes), format_bytes(limit)));
}

void Control::add_traffic(double moved, double working_set) const {
  if (traffic == nullptr) return;
  const std::scoped_lock lock(traffic->mutex);
  traffic->moved_bytes += moved;
  traffic->working_set_bytes = std::max(traffic->working_set_bytes, working_set);
}

}  // namespace puzzlebench
