#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <sys/types.h>
#include <unistd.h>

#include "cpu/common/control.hpp"
#include "cpu/system/descriptor.hpp"

namespace puzzlebench::bench {

/// The program could not be run at all.
struct StartError : std::system_error {
  using std::system_error::system_error;
};

struct Launch {
  /// The program and its arguments. A name with no slash is looked for on the `PATH`.
  std::vector<std::string> command;
  std::string_view input = std::string_view("");  ///< Its standard input, unless there is a file.
  std::optional<std::filesystem::path> input_file = std::nullopt;
  std::optional<std::filesystem::path> folder = std::nullopt;  ///< To run in.
  int channel = STDOUT_FILENO;  ///< The descriptor whose output is kept whole.
  /// Whether it has children of its own to end, and so gets SIGTERM and a moment before SIGKILL.
  bool tidies_up = false;
};

/// A program running in a process group of its own, with no shell. The group is killed when this
/// object goes, and the kernel signals the program if this process dies first.
class ChildProcess {
 public:
  /// A child that prints without end must not fill the memory.
  static constexpr std::size_t max_channel_bytes = std::size_t{64} << 20U;

  /// Throws StartError.
  explicit ChildProcess(Launch launch);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess(ChildProcess&&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ChildProcess& operator=(ChildProcess&&) = delete;
  ~ChildProcess() { end(); }

  struct Exit {
    int code = 0;
    int signal = 0;     ///< Not zero if a signal ended it.
    double wall_s = 0;  ///< From just before the program was loaded.
    double cpu_s = 0;   ///< Its own, and that of the children that it waited for.
    /// Nothing if it never passed what the process held as a copy of this one.
    std::optional<std::uint64_t> peak_rss_bytes;

    [[nodiscard]] bool is_clean() const { return code == 0 && signal == 0; }
  };

  /// Takes in what the child writes, waiting up to `seconds` for some. Once the child has ended and
  /// all that it wrote is in, says how it ended.
  [[nodiscard]] std::optional<Exit> poll(double seconds);

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] double seconds_running() const { return seconds_since(start_.time); }
  /// What it has written to its channel. It stops growing just past `max_channel_bytes`.
  [[nodiscard]] const std::string& channel() const { return channel_.text; }
  /// The end of what it has written elsewhere, to standard output or standard error.
  [[nodiscard]] const std::string& output() const { return output_.text; }
  /// The last line of that, or a fault in the script itself, worded to follow a reason.
  [[nodiscard]] std::string last_words() const;

 private:
  struct Stream {
    Descriptor source;  ///< Closed once it has ended.
    std::string text;
  };

  /// What the child says before it becomes the program, and again if it cannot.
  struct Start {
    Clock::time_point time;
    long resident_kib = 0;
    int error = 0;
  };

  void await_start(const Descriptor& source, const std::string& program);
  void take_in(double seconds);
  void end() const noexcept;

  std::filesystem::path program_;
  pid_t id_ = -1;
  bool tidies_up_;
  Start start_;
  Descriptor handle_;  ///< Readable once the child has ended, if the kernel has such things.
  Stream channel_;
  Stream output_;
};

/// "killed by signal 6 (Aborted)" or "exited with status 7".
[[nodiscard]] std::string describe(const ChildProcess::Exit& exit);

}  // namespace puzzlebench::bench
