#include "bench/worker/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/worker/job.hpp"
#include "cpu/common/available_memory.hpp"

namespace puzzlebench::bench {
namespace {

/// A child that prints without end must not fill the memory.
constexpr std::size_t output_bytes_kept = 4096;
constexpr std::size_t channel_bytes_kept = std::size_t{64} << 20U;
constexpr std::size_t pipe_bytes = 65536;
constexpr int cannot_start = 127;

/// Moves a new descriptor above those that the child will have, so that placing one of those cannot
/// overwrite another.
Descriptor out_of_the_way(const Descriptor& descriptor) {
  return {fcntl(descriptor.number(), F_DUPFD_CLOEXEC, worker_channel + 1), "cannot start a worker"};
}

/// Makes a pipe. Returns the end to write to.
Descriptor open_pipe(Descriptor& read_end) {
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot start a worker");
  read_end = Descriptor(ends[0], "");
  return out_of_the_way(Descriptor(ends[1], ""));
}

Descriptor file_holding(std::string_view bytes) {
  const Descriptor file(memfd_create("input", MFD_CLOEXEC), "cannot start a worker");
  write_all(file.number(), bytes);
  lseek(file.number(), 0, SEEK_SET);
  return out_of_the_way(file);
}

/// The environment without Google Benchmark's settings, which would change the timing loop.
std::vector<char*> child_environment() {
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("BENCHMARK_")) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& program, std::vector<std::string> arguments,
                           std::string_view input) {
  const Descriptor input_file = file_holding(input);
  const Descriptor output_end = open_pipe(output_.source);
  const Descriptor channel_end = open_pipe(channel_.source);
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(),
                         [](std::string& argument) { return argument.data(); });
  const std::vector<char*> environment = child_environment();
  const pid_t parent = getpid();
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // If it is ignored, no exit status is kept.

  id_ = fork();
  if (id_ < 0) throw_system_error("cannot start a worker");
  if (id_ == 0) {
    // Only async-signal-safe calls from here on. The parent may have died before the request.
    const bool ready = setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                       getppid() == parent && dup2(input_file.number(), STDIN_FILENO) >= 0 &&
                       dup2(output_end.number(), STDOUT_FILENO) >= 0 &&
                       dup2(output_end.number(), STDERR_FILENO) >= 0 &&
                       dup2(channel_end.number(), worker_channel) >= 0;
    if (ready) execve(program.c_str(), argv.data(), environment.data());
    _exit(cannot_start);
  }
  setpgid(id_, id_);  // Both sides do this, so the group exists whichever runs first.
}

ChildProcess::~ChildProcess() {
  // The child is reaped only here, so until now its number cannot have gone to another process.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ChildProcess::take_in(double seconds) {
  const std::array streams{&channel_, &output_};
  std::array<pollfd, 2> sources{
      {{channel_.source.number(), POLLIN, 0}, {output_.source.number(), POLLIN, 0}}};
  // With both streams ended the child is about to exit, and nothing would cut the wait short.
  if (sources[0].fd < 0 && sources[1].fd < 0) seconds = std::min(seconds, 0.001);
  if (::poll(sources.data(), sources.size(), static_cast<int>(seconds * 1000)) <= 0) return;

  std::array<char, pipe_bytes> buffer;
  for (std::size_t i = 0; i < streams.size(); ++i) {
    if (sources[i].revents == 0) continue;
    const ssize_t count = read(sources[i].fd, buffer.data(), buffer.size());
    if (count == 0) streams[i]->source = Descriptor();
    if (count <= 0) continue;
    std::string& text = streams[i]->text;
    text.append(buffer.data(), static_cast<std::size_t>(count));
    const std::size_t kept = streams[i] == &channel_ ? channel_bytes_kept : output_bytes_kept;
    if (text.size() > kept) text.erase(0, text.size() - kept);
  }
}

std::optional<ChildProcess::Exit> ChildProcess::poll(double seconds) {
  take_in(seconds);
  siginfo_t ended{};
  if (waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == 0)
    return std::nullopt;
  take_in(0);  // One read empties a pipe.
  return ended.si_code == CLD_EXITED ? Exit{ended.si_status, 0} : Exit{0, ended.si_status};
}

std::uint64_t ChildProcess::resident_bytes() const {
  return kernel_figure(fmt::format("/proc/{}/status", id_), "VmRSS:").value_or(0);
}

}  // namespace puzzlebench::bench
