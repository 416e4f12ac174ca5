#include "bench/process/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "bench/process/cpu_time.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::size_t output_bytes_kept = 4096;
constexpr std::size_t pipe_bytes = 65536;
constexpr int cannot_start = 127;
constexpr int first_spare_descriptor = 10;
constexpr double time_to_tidy_up_s = 2;
constexpr const char* starting = "cannot start a process";

/// Moves a new descriptor above those that the child will have, so that placing one of those cannot
/// overwrite another.
Descriptor out_of_the_way(const Descriptor& descriptor) {
  return {fcntl(descriptor.number(), F_DUPFD_CLOEXEC, first_spare_descriptor), starting};
}

/// Makes a pipe. Returns the end to write to.
Descriptor open_pipe(Descriptor& read_end) {
  std::array<int, 2> ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error(starting);
  read_end = Descriptor(ends[0], "");
  return out_of_the_way(Descriptor(ends[1], ""));
}

Descriptor standard_input_for(const Launch& launch) {
  if (launch.input_file)
    return out_of_the_way({open(launch.input_file->c_str(), O_RDONLY | O_CLOEXEC), starting});
  const Descriptor file(memfd_create("input", MFD_CLOEXEC), starting);
  write_all(file.number(), launch.input);
  lseek(file.number(), 0, SEEK_SET);
  return out_of_the_way(file);
}

/// The environment without Google Benchmark's settings, which would change the timing loop.
std::vector<char*> child_environment() {
  std::vector<char*> kept;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("BENCHMARK_")) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

/// `execvp` would do this too, but hands a file that is no program to a shell.
std::string path_of(const std::string& program) {
  if (program.find('/') != std::string::npos) return program;
  const std::string_view folders = environment_variable("PATH");
  for (const std::string_view folder : split(folders.empty() ? "/usr/bin:/bin" : folders, ':')) {
    const std::filesystem::path path =
        std::filesystem::absolute(std::filesystem::path(folder) / program);
    std::error_code ignored;
    if (access(path.c_str(), X_OK) == 0 && is_regular_file(path, ignored)) return path;
  }
  throw StartError(ENOENT, std::generic_category(),
                   fmt::format("cannot find {} on the PATH", quote(program)));
}

/// The kernel takes such a carriage return as part of the interpreter's name or argument.
bool has_return_after_interpreter(const std::filesystem::path& program) {
  std::array<char, 256> line{};
  std::error_code ignored;
  if (is_regular_file(program, ignored)) std::ifstream(program).getline(line.data(), line.size());
  const std::string_view text = line.data();
  return text.starts_with("#!") && text.ends_with('\r');
}

constexpr const char* return_in_script =
    "the script's first line ends in a carriage return; save it with Unix line ends";

}  // namespace

ChildProcess::ChildProcess(Launch launch) : tidies_up_(launch.tidies_up) {
  const std::string program = path_of(launch.command.at(0));
  program_ = launch.folder.value_or(".") / program;
  const Descriptor input = standard_input_for(launch);
  const Descriptor output_end = open_pipe(output_.source);
  const Descriptor channel_end = open_pipe(channel_.source);
  Descriptor start_source;
  Descriptor start_end = open_pipe(start_source);
  std::vector<char*> argv(launch.command.size() + 1);
  std::ranges::transform(launch.command, argv.begin(),
                         [](std::string& word) { return word.data(); });
  const std::vector<char*> environment = child_environment();
  const pid_t parent = getpid();
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));  // If it is ignored, no exit status is kept.

  id_ = fork();
  if (id_ < 0) throw_system_error(starting);
  if (id_ == 0) {
    // Only async-signal-safe calls from here on. The parent may have died before the request.
    const bool ready = std::signal(SIGTERM, SIG_DFL) != SIG_ERR && setpgid(0, 0) == 0 &&
                       prctl(PR_SET_PDEATHSIG, tidies_up_ ? SIGTERM : SIGKILL) == 0 &&
                       getppid() == parent && dup2(input.number(), STDIN_FILENO) >= 0 &&
                       dup2(output_end.number(), STDOUT_FILENO) >= 0 &&
                       dup2(output_end.number(), STDERR_FILENO) >= 0 &&
                       dup2(channel_end.number(), launch.channel) >= 0 &&
                       (!launch.folder || chdir(launch.folder->c_str()) == 0);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    Start start{Clock::now(), usage.ru_maxrss, 0};
    const auto send = [&] { return write(start_end.number(), &start, sizeof start) > 0; };
    if (ready && send()) execve(program.c_str(), argv.data(), environment.data());
    start.error = errno;
    _exit(send() ? cannot_start : 1);
  }
  start_end = Descriptor();
  if (const long handle = syscall(SYS_pidfd_open, id_, 0); handle >= 0)
    handle_ = Descriptor(static_cast<int>(handle), "");
  await_start(start_source, launch.command[0]);
}

void ChildProcess::await_start(const Descriptor& source, const std::string& program) {
  for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);)
    count = read(source.number(), &start_, sizeof start_);
  if (start_.error == 0) return;
  end();
  const std::string cause =
      has_return_after_interpreter(program_) ? fmt::format(" ({})", return_in_script) : "";
  throw StartError(start_.error, std::generic_category(),
                   fmt::format("cannot run {}{}", quote(program), cause));
}

void ChildProcess::end() const noexcept {
  // The child is reaped only here, so until now its number cannot have gone to another process.
  if (tidies_up_) {
    kill(id_, SIGTERM);
    siginfo_t ended{};
    for (const auto start = Clock::now(); seconds_since(start) < time_to_tidy_up_s; usleep(1000)) {
      if (waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0) break;
    }
  }
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ChildProcess::take_in(double seconds) {
  const std::array streams{&channel_, &output_};
  std::array<pollfd, 3> sources{{{channel_.source.number(), POLLIN, 0},
                                 {output_.source.number(), POLLIN, 0},
                                 {handle_.number(), POLLIN, 0}}};
  // With nothing to watch, the child is about to exit, and nothing would cut the wait short.
  if (std::ranges::count(sources, -1, &pollfd::fd) == std::ssize(sources))
    seconds = std::min(seconds, 0.001);
  if (::poll(sources.data(), sources.size(), static_cast<int>(seconds * 1000)) <= 0) return;

  std::array<char, pipe_bytes> buffer;
  for (std::size_t i = 0; i < streams.size(); ++i) {
    // A program may have made its pipe larger than the buffer.
    int waiting = 0;
    if (sources[i].revents == 0 || ioctl(sources[i].fd, FIONREAD, &waiting) != 0) continue;
    if (waiting == 0) streams[i]->source = Descriptor();
    std::string& text = streams[i]->text;
    for (ssize_t count = 0; waiting > 0; waiting -= static_cast<int>(count)) {
      count = read(sources[i].fd, buffer.data(), buffer.size());
      if (count <= 0) break;
      if (text.size() <= max_channel_bytes)
        text.append(buffer.data(), static_cast<std::size_t>(count));
    }
  }
  if (output_.text.size() > output_bytes_kept)
    output_.text.erase(0, output_.text.size() - output_bytes_kept);
}

std::optional<ChildProcess::Exit> ChildProcess::poll(double seconds) {
  take_in(seconds);
  siginfo_t ended{};
  rusage usage{};
  // The C library's wrapper lacks the last argument.
  if (syscall(SYS_waitid, P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT, &usage) != 0 ||
      ended.si_pid == 0)
    return std::nullopt;
  Exit exit{
      .wall_s = seconds_running(), .cpu_s = cpu_seconds_in(usage), .peak_rss_bytes = std::nullopt};
  (ended.si_code == CLD_EXITED ? exit.code : exit.signal) = ended.si_status;
  constexpr long slack_kib = 512;  // The copy touches a few more pages after it has reported.
  if (usage.ru_maxrss > start_.resident_kib + slack_kib)
    exit.peak_rss_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
  take_in(0);
  return exit;
}

std::string ChildProcess::last_words() const {
  if (has_return_after_interpreter(program_)) return fmt::format("; {}", return_in_script);
  const std::string_view output = trim(output_.text);
  return output.empty() ? "" : "; it last printed " + quote(trim(split(output, '\n').back()));
}

std::string describe(const ChildProcess::Exit& exit) {
  if (exit.signal == 0) return fmt::format("exited with status {}", exit.code);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc's keeps its text for each thread.
  return fmt::format("killed by signal {} ({})", exit.signal, strsignal(exit.signal));
}

}  // namespace puzzlebench::bench
