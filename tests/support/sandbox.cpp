#include "tests/support/sandbox.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cpu/common/strings.hpp"

namespace puzzlebench::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::vector<std::string>> csv_records(const std::string& text) {
  std::vector<std::vector<std::string>> records;
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text.compare(i, 2, "\"\"") == 0) {
      fields.back() += text[++i];
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[i] == ',') {
      fields.emplace_back();
    } else if (!quoted && text.compare(i, 2, "\r\n") == 0) {
      records.push_back(std::exchange(fields, {""}));
      ++i;
    } else {
      fields.back() += text[i];
    }
  }
  if (records.empty() || fields != std::vector<std::string>{""})
    throw std::runtime_error("the CSV is cut short");
  return records;
}

bool redirect(int descriptor, const std::string& file, int flags) {
  return dup2(open(file.c_str(), flags | O_CLOEXEC, 0600), descriptor) >= 0;
}

}  // namespace

std::vector<CsvRow> parse_csv(const std::string& text) {
  const auto records = csv_records(text);
  std::vector<CsvRow> rows(records.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (records[i + 1].size() != records[0].size())
      throw std::runtime_error("a CSV record is ragged");
    for (std::size_t column = 0; column < records[0].size(); ++column)
      rows[i][records[0][column]] = records[i + 1][column];
  }
  return rows;
}

std::string read_file(const fs::path& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

fs::path source_path(const std::string& relative) {
  return fs::path(PUZZLEBENCH_SOURCE_DIR) / relative;
}

bool eventually(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 6000; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

bool catches_interrupts(pid_t process) {
  const std::string status = read_file("/proc/" + std::to_string(process) + "/status");
  const std::size_t at = status.find("SigCgt:");
  return at != std::string::npos &&
         (std::stoull(status.substr(at + 7), nullptr, 16) & (1U << (SIGINT - 1))) != 0;
}

std::string find_program(const std::string& name) {
  for (const std::string_view folder : split(environment_variable("PATH"), ':')) {
    if (const fs::path path = fs::path(folder) / name; access(path.c_str(), X_OK) == 0) return path;
  }
  return "";
}

bool is_running(pid_t process) {
  const std::string status = read_file("/proc/" + std::to_string(process) + "/status");
  return !status.empty() && status.find("zombie") == std::string::npos;
}

Sandbox::Sandbox(const std::string& program)
    : program_(fs::path(PUZZLEBENCH_PROGRAM_DIR) / program) {
  std::string name = fs::temp_directory_path() / "puzzlebench-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a folder");
  folder_ = name;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& relative, const std::string& contents) const {
  fs::create_directories(path(relative).parent_path());
  std::ofstream(path(relative), std::ios::binary) << contents;
}

void Sandbox::write_script(const std::string& relative, const std::string& body) const {
  write(relative, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path(relative), fs::perms::owner_all);
}

pid_t Sandbox::start(const std::vector<std::string>& arguments, const std::string& input,
                     const std::string& out_file) const {
  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("cannot fork");
  if (process > 0) return process;

  const std::string streams = path("." + std::to_string(getpid()));
  std::ofstream(streams + ".in", std::ios::binary) << input;
  std::vector<std::string> words{program_};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  if (chdir(folder_.c_str()) == 0 && redirect(STDIN_FILENO, streams + ".in", O_RDONLY) &&
      redirect(STDOUT_FILENO, out_file.empty() ? streams + ".out" : out_file, O_WRONLY | O_CREAT) &&
      redirect(STDERR_FILENO, streams + ".err", O_WRONLY | O_CREAT)) {
    std::vector<std::string> variables = variables_;
    variables.insert(variables.end(),
                     {"COLUMNS=80", "PUZZLEBENCH_CACHE=" + path("cache").string()});
    std::vector<char*> environment(variables.size());
    for (std::size_t i = 0; i < variables.size(); ++i) environment[i] = variables[i].data();
    for (char* const* entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
    environment.push_back(nullptr);
    execve(argv[0], argv.data(), environment.data());
  }
  _exit(127);
}

Finished Sandbox::wait(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  const std::string streams = "." + std::to_string(process);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          read(streams + ".out"), read(streams + ".err")};
}

}  // namespace puzzlebench::test
