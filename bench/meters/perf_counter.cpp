#include "bench/meters/perf_counter.hpp"

#include <cerrno>
#include <system_error>

#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/meters/profile.hpp"

namespace puzzlebench::bench {
namespace {

std::string why_perf_refused(int error) {
  if (error == ENOENT || error == ENODEV || error == EOPNOTSUPP)
    return "the processor, or the virtual machine, offers no such counter";
  if (error == EACCES || error == EPERM)
    return "perf events are not permitted; they need kernel.perf_event_paranoid of 2 or less, and "
           "a container that allows perf_event_open";
  return "perf_event_open failed: " + std::generic_category().message(error);
}

}  // namespace

std::uint64_t events_between(const PerfReading& before, const PerfReading& after) {
  // Threads that are running while they are read leave the two clocks slightly apart.
  constexpr double least_share_running = 0.999;
  if (static_cast<double>(after.running_ns - before.running_ns) <
      least_share_running * static_cast<double>(after.enabled_ns - before.enabled_ns))
    throw MeterError(
        "the counter ran for only part of the time, since it was multiplexed or the cores are of "
        "two kinds");
  if (after.events == before.events) throw MeterError("the counter did not advance");
  return after.events - before.events;
}

PerfCounter::PerfCounter(std::uint32_t type, std::uint64_t event, Counted counted)
    : type_(type), event_(event), counted_(counted) {
  open();
  // Every program that starts while it is open is counted, so it is open only when that is wanted.
  if (counted == Counted::programs) counter_ = Descriptor();
}

void PerfCounter::open() {
  perf_event_attr wanted{};
  wanted.size = sizeof wanted;
  wanted.type = type_;
  wanted.config = event_;
  wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  wanted.disabled = 1;
  wanted.inherit = 1;
  wanted.exclude_kernel = 1;
  wanted.exclude_hv = 1;
  if (counted_ == Counted::programs) wanted.enable_on_exec = 1;
  const long number = syscall(SYS_perf_event_open, &wanted, /*pid=*/0, /*cpu=*/-1, /*group_fd=*/-1,
                              PERF_FLAG_FD_CLOEXEC);
  if (number < 0) throw MeterError(why_perf_refused(errno));
  counter_ = Descriptor(static_cast<int>(number), "");
}

PerfReading PerfCounter::read() const {
  PerfReading reading;
  if (::read(counter_.number(), &reading, sizeof reading) != sizeof reading)
    throw MeterError("the counter could not be read");
  return reading;
}

void PerfCounter::start() {
  if (counted_ == Counted::programs) open();
  at_start_ = read();
  if (counted_ == Counted::threads) ioctl(counter_.number(), PERF_EVENT_IOC_ENABLE, 0);
}

std::uint64_t PerfCounter::stop() {
  ioctl(counter_.number(), PERF_EVENT_IOC_DISABLE, 0);
  const PerfReading at_stop = read();
  if (counted_ == Counted::programs) counter_ = Descriptor();
  return events_between(at_start_, at_stop);
}

}  // namespace puzzlebench::bench
