// Runs the built programs as a user would, in a folder of their own.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

namespace puzzlebench::test {

struct Finished {
  int code = -1;  ///< -1 if a signal ended it.
  int signal = 0;
  std::string out;
  std::string err;
};

using CsvRow = std::map<std::string, std::string>;

/// Parses RFC 4180 strictly. Throws if a record is cut short or has the wrong number of fields.
std::vector<CsvRow> parse_csv(const std::string& text);

std::string read_file(const std::filesystem::path& path);

/// A file of the repository.
std::filesystem::path source_path(const std::string& relative);

/// Whether `condition` came true within a minute.
bool eventually(const std::function<bool()>& condition);

/// The path of a program on the `PATH`, or nothing.
std::string find_program(const std::string& name);

bool is_running(pid_t process);

/// Whether a process has set a handler for SIGINT.
bool catches_interrupts(pid_t process);

/// Skips a test whose outside tool is missing, unless PUZZLEBENCH_TEST_ALL makes that a failure.
#define SKIP_UNLESS(condition, what)                                                 \
  if (!(condition)) {                                                                \
    ASSERT_EQ(secure_getenv("PUZZLEBENCH_TEST_ALL"), nullptr) << "needs " << (what); \
    GTEST_SKIP() << "needs " << (what);                                              \
  }

class Sandbox {
 public:
  /// `program` is one that the build makes, or a full path.
  explicit Sandbox(const std::string& program = "puzzlebench");
  Sandbox(const Sandbox&) = delete;
  Sandbox(Sandbox&&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  Sandbox& operator=(Sandbox&&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& relative) const {
    return folder_ / relative;
  }
  void write(const std::string& relative, const std::string& contents) const;
  [[nodiscard]] std::string read(const std::string& relative) const {
    return read_file(path(relative));
  }
  [[nodiscard]] std::vector<CsvRow> csv(const std::string& relative) const {
    return parse_csv(read(relative));
  }

  /// Writes a shell script that can be run.
  void write_script(const std::string& relative, const std::string& body) const;
  /// `NAME=value`, for every later start.
  void set(const std::string& variable) { variables_.push_back(variable); }

  /// Starts the program. Standard output goes to `out_file`, if that is given.
  [[nodiscard]] pid_t start(const std::vector<std::string>& arguments,
                            const std::string& input = "", const std::string& out_file = "") const;
  [[nodiscard]] Finished wait(pid_t process) const;
  [[nodiscard]] Finished run(const std::vector<std::string>& arguments,
                             const std::string& input = "") const {
    return wait(start(arguments, input));
  }

 private:
  std::string program_;
  std::filesystem::path folder_;
  std::vector<std::string> variables_;
};

}  // namespace puzzlebench::test
