#include "cpu/system/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

namespace puzzlebench {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): a handler has no other way out.
std::atomic<int> caught_signal = 0;

extern "C" void note_signal(int signal) { caught_signal = signal; }

}  // namespace

void catch_interrupts() {
  for (const int signal : interrupts) {
    // A shell starts its background jobs with SIGINT ignored, yet `kill -INT` should stop them.
    if (std::signal(signal, note_signal) == SIG_IGN && signal != SIGINT)
      static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

void release_interrupts() {
  for (const int signal : interrupts) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

bool was_interrupted() { return caught_signal != 0; }

void die_of_interrupt() {
  static_cast<void>(std::signal(caught_signal, SIG_DFL));
  static_cast<void>(std::raise(caught_signal));
  std::_Exit(128 + caught_signal);  // The first process of a container survives its own signals.
}

}  // namespace puzzlebench
