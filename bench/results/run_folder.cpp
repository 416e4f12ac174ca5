#include "bench/results/run_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "bench/results/benchmark_json.hpp"
#include "bench/results/columns.hpp"
#include "bench/results/run_json.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/system/files.hpp"

namespace puzzlebench::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* record_name = "run.json";
constexpr const char* journal_name = "journal.jsonl";
constexpr std::size_t max_record_bytes = std::size_t{256} << 20U;

std::string shown(const fs::path& path) { return printable(path.string()); }

InputError unwritable(const fs::path& path, std::error_code cause) {
  return InputError{fmt::format("cannot write to the folder {}: {}", shown(path), cause.message())};
}

/// Returns whether the folder is new.
bool make_folder(const fs::path& path) {
  std::error_code error;
  const bool is_new = fs::create_directories(path, error);
  if (error) throw unwritable(path, error);
  return is_new;
}

/// If the disk fills, the file is cut back to what it was.
void append_whole(const fs::path& path, std::string_view text) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666),
                        "cannot write " + shown(path));
  const std::uintmax_t before = fs::file_size(path);
  try {
    write_all(file.number(), text);
    if (fdatasync(file.number()) != 0) throw_system_error("cannot write");
  } catch (const std::system_error& error) {
    fs::resize_file(path, before);
    throw std::system_error(error.code(), "cannot write " + shown(path));
  }
}

}  // namespace

Run read_record(const fs::path& folder) {
  Run run = run_from_json(TextFile::read(folder / record_name, max_record_bytes));
  std::error_code ignored;
  if (!fs::exists(folder / journal_name, ignored)) return run;
  // Each line is a run of its own, with only the new rows. The last may have been cut short.
  const TextFile journal = TextFile::read(folder / journal_name, max_record_bytes);
  journal.for_each_line([&](Line line) {
    if (line.text.data() + line.text.size() == journal.text().data() + journal.text().size())
      return;
    for (Row& row : run_from_json(TextFile(journal.name(), line.text)).rows) {
      const auto is_same = [&](const Row& other) {
        return other.case_name == row.case_name && other.variant == row.variant;
      };
      if (std::ranges::none_of(run.rows, is_same)) run.rows.push_back(std::move(row));
    }
  });
  return run;
}

RunFolder::RunFolder(fs::path path) : path_(std::move(path)) {
  try {
    folder_ = Descriptor(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "");
  } catch (const std::system_error& error) {
    throw unwritable(path_, error.code());
  }
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(folder_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format("another run is using the folder {}", shown(path_)));
  }
}

RunFolder RunFolder::create(const fs::path& path) {
  make_folder(path);
  RunFolder folder(path);
  if (holds_run(path)) {
    throw InputError(fmt::format(
        "the folder {} holds an earlier run; add --resume to complete it, or choose another folder",
        shown(path)));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (entry.path().native().ends_with(partial_ending)) continue;
    throw InputError(
        fmt::format("the folder {} is not empty; choose a new or empty one", shown(path)));
  }
  return folder;
}

RunFolder RunFolder::create_dated(const std::string& suite_name) {
  const std::string name = fmt::format("{}-{}", utc_now("%Y%m%d-%H%M%S"), suite_name);
  for (int copy = 1;; ++copy) {
    const fs::path path =
        fs::path(default_runs_folder) / (copy == 1 ? name : fmt::format("{}-{}", name, copy));
    if (make_folder(path)) return RunFolder(path);
  }
}

RunFolder RunFolder::open(const fs::path& path) { return RunFolder(path); }

bool RunFolder::holds_run(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path / record_name, ignored);
}

std::optional<fs::path> RunFolder::newest_unfinished() {
  std::vector<fs::path> runs;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(default_runs_folder, ignored)) {
    if (holds_run(entry.path())) runs.push_back(entry.path());
  }
  std::ranges::sort(runs, std::greater{},
                    [](const fs::path& run) { return fs::last_write_time(run / record_name); });
  const auto found =
      std::ranges::find_if(runs, [](const fs::path& run) { return !read_record(run).complete; });
  return found == runs.end() ? std::nullopt : std::optional(*found);
}

Run RunFolder::load() const { return read_record(path_); }

void RunFolder::save(const Run& run, std::string_view page) const {
  replace_file(path_ / record_name, to_json_text(run));
  replace_file(path_ / "samples.csv", to_csv(samples_table(run)));
  replace_file(path_ / "instances.csv", to_csv(instances_table(run)));
  replace_file(path_ / "benchmark.json", to_benchmark_json(run));
  replace_file(path_ / "report.html", page);
  replace_file(path_ / "summary.csv", to_csv(summary_table(run)));
  fs::remove(path_ / journal_name);
}

void RunFolder::append(const Run& run, const std::vector<Row>& rows) const {
  Run part;
  part.suite_name = run.suite_name;
  part.rows = rows;
  append_whole(path_ / journal_name, to_json_text(part));
  append_whole(path_ / "samples.csv", to_csv(samples_table(part), {.has_header = false}));
  append_whole(path_ / "instances.csv", to_csv(instances_table(part), {.has_header = false}));
  append_whole(path_ / "summary.csv", to_csv(summary_table(part), {.has_header = false}));
}

}  // namespace puzzlebench::bench
