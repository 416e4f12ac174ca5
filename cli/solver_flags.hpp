#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::cli {

/// The flags that every solving command takes.
struct SolverFlags {
  Word backend;
  Word device;
  Word algorithm;
  Word threads;
  Word seed;
  Word time_limit;
  Word memory_limit;
  Word format;
  bool has_algorithms = true;
  // These two are for the help.
  bool has_devices = false;
  const char* format_help = usual_format_help;

  /// With no `algorithm_help`, the only algorithm is `auto`.
  void add_to(const Command& command, const std::string& algorithm_help = "",
              const std::string& time_help = "Give up after this long");
  /// Adds only the threads, the time and the memory.
  void add_limits_to(const Command& command,
                     const std::string& time_help = "Give up after this long");
};

struct Timing {
  double seconds = 0;
  /// Reading the input, starting any device and allocating its memory.
  double setup_seconds = 0;

  [[nodiscard]] Timing shared_by(std::size_t instances) const {
    const auto count = static_cast<double>(instances);
    return {seconds / count, setup_seconds / count};
  }
};

/// Those flags, parsed.
class SolverSettings {
 public:
  /// Throws InputError.
  explicit SolverSettings(const SolverFlags& flags);

  /// Calls `solve` on the chosen threads, within the limits and with a progress bar. All
  /// since this object was made counts as set-up.
  Timing run(std::string_view label, const std::function<void(const Control&)>& solve) const;

  Backend backend;
  Format format;
  std::uint64_t seed;
  std::optional<double> time_limit_s;

 private:
  int threads_;
  int device_;
  std::uint64_t memory_limit_;
  Clock::time_point made_ = Clock::now();
};

[[nodiscard]] std::uint64_t parse_seed(const Word& word);
[[nodiscard]] int parse_threads(std::string_view word);
[[nodiscard]] std::vector<Backend> parse_backends(std::string_view list);

void add_device_option(const Command& command, Word& target);
[[nodiscard]] int parse_device(const Word& word);

}  // namespace puzzlebench::cli
