#include "bench/run/input_snapshot.hpp"

#include <fstream>
#include <iterator>

#include <sys/stat.h>

#include "cpu/common/errors.hpp"

namespace puzzlebench::bench {

InputSnapshot::InputSnapshot(const Case& spec) : spec_(spec) {
  constexpr int most_tries = 10;
  for (int tries = 0; tries < most_tries; ++tries) {
    std::error_code ignored;
    is_folder_ = spec.input && is_directory(spec.folder / *spec.input, ignored);
    stamps_ = stamps_of(spec);
    contents_.clear();
    for (const Stamp& stamp : stamps_) {
      std::ifstream file(stamp.path, std::ios::binary);
      contents_.emplace_back(std::istreambuf_iterator<char>(file),
                             std::istreambuf_iterator<char>());
    }
    digest_ = spec.digest();
    input_digest_ = spec.input_digest();
    if (stamps_of(spec) == stamps_) return;
  }
  throw InputError("the input of the case " + quote(spec.name) + " keeps changing");
}

std::vector<InputSnapshot::Stamp> InputSnapshot::stamps_of(const Case& spec) {
  std::vector<Stamp> stamps;
  const auto add = [&](const std::filesystem::path& path, const std::string& key) {
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return;
    stamps.push_back({path, key, facts.st_ino, facts.st_size,
                      (facts.st_ctim.tv_sec * 1'000'000'000) + facts.st_ctim.tv_nsec});
  };
  if (spec.expects_a_file()) add(spec.expected_file(), "expected");
  for (const auto& [key, path] : spec.option_files()) add(path, key);
  try {
    for (const auto& path : spec.input_files()) add(path, "input");
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): an emptied folder has no stamps.
  }
  return stamps;
}

Case InputSnapshot::copied_to(const std::filesystem::path& folder) const {
  Case copy = spec_;
  create_directory(folder / "input");
  for (std::size_t i = 0; i < stamps_.size(); ++i) {
    const std::string& key = stamps_[i].key;
    const auto path = key == "input" ? folder / key / stamps_[i].path.filename() : folder / key;
    replace_file(path, contents_[i], Durable::no);
    if (key == "input") {
      copy.input = is_folder_ ? path.parent_path() : path;
    } else {
      (key == "expected" ? copy.expected : copy.options[key]) = {path};
    }
  }
  return copy;
}

}  // namespace puzzlebench::bench
