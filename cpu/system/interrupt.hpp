// Lets a command wind up in good order after Ctrl-C, SIGTERM or SIGHUP.
#pragma once

namespace puzzlebench {

/// From now on those signals only make `was_interrupted` true. SIGHUP stays ignored under
/// nohup.
void catch_interrupts();

/// Lets them end the process again.
void release_interrupts();

[[nodiscard]] bool was_interrupted();

/// Ends the process by the signal that was caught, so that a calling script stops too.
[[noreturn]] void die_of_interrupt();

}  // namespace puzzlebench
