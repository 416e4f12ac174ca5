#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "cpu/common/descriptor.hpp"

namespace puzzlebench::bench {

/// A program running in a process group of its own, with no shell. The group is killed when this
/// object goes, and the kernel kills the program if this process dies first.
class ChildProcess {
 public:
  /// Runs `program` with `arguments`, the first being its name, and `input` as its standard input.
  ChildProcess(const std::string& program, std::vector<std::string> arguments,
               std::string_view input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess(ChildProcess&&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ChildProcess& operator=(ChildProcess&&) = delete;
  ~ChildProcess();

  struct Exit {
    int code = 0;
    int signal = 0;  ///< Not zero if a signal ended it.
  };

  /// Takes in what the child writes, waiting up to `seconds` for some. Once the child has ended and
  /// all that it wrote is in, says how it ended.
  [[nodiscard]] std::optional<Exit> poll(double seconds);

  /// What it has written to `worker_channel`.
  [[nodiscard]] const std::string& channel() const { return channel_.text; }
  /// The end of what it has written to standard output and standard error.
  [[nodiscard]] const std::string& output() const { return output_.text; }
  [[nodiscard]] std::uint64_t resident_bytes() const;

 private:
  struct Stream {
    Descriptor source;  ///< Closed once it has ended.
    std::string text;
  };

  void take_in(double seconds);

  pid_t id_ = -1;
  Stream channel_;
  Stream output_;
};

}  // namespace puzzlebench::bench
