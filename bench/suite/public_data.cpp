#include "bench/suite/public_data.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>

#include "cpu/common/strings.hpp"
#include "cpu/system/user_folder.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::size_t max_sources_bytes = std::size_t{1} << 20U;

bool lies_in(const PublicFile& file, const std::string& relative) {
  return file.name == relative ||
         file.name.starts_with(relative + (relative.ends_with('/') ? "" : "/"));
}

/// Where the `file` lines that follow are found.
struct Origin {
  std::string commit;
  std::string from;
  std::string into;
};

}  // namespace

// The build tree is laid out as an installation is, so the program works wherever both are moved.
std::filesystem::path datasets_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
         "share/puzzlebench/datasets";
}

std::filesystem::path data_folder() {
  return user_folder("PUZZLEBENCH_DATA", "XDG_DATA_HOME", ".local/share");
}

bool PublicFile::is_present() const {
  std::error_code ignored;
  return std::filesystem::is_regular_file(data_folder() / name, ignored);
}

std::vector<PublicSet> public_sets() {
  const TextFile sources = TextFile::read(datasets_folder() / "sources.txt", max_sources_bytes);
  std::vector<PublicSet> sets;
  Origin origin;
  for (const Line& line : sources.content_lines()) {
    const auto pieces = split(trim(line.text), '|');
    std::vector<std::string> fields(pieces.size());
    std::ranges::transform(pieces, fields.begin(), trim);
    if (fields[0] == "set" && fields.size() == 5) {
      sets.push_back({fields[1], fields[2], fields[3], fields[4], {}});
    } else if (fields[0] == "at" && fields.size() == 4) {
      origin = {fields[1], fields[2], fields[3]};
    } else if (fields[0] == "file" && (fields.size() == 3 || fields.size() == 4) && !sets.empty()) {
      sets.back().files.push_back(
          {origin.into + fields[2], origin.commit, origin.from + fields.back(), fields[1]});
    } else {
      throw sources.error(line.number, "this is no line of the kinds set, at and file");
    }
  }
  return sets;
}

bool is_partly_fetched(const std::string& relative) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(data_folder() / relative, ignored)) return false;
  return std::ranges::any_of(public_sets(), [&](const PublicSet& set) {
    return std::ranges::any_of(set.files, [&](const PublicFile& file) {
      return lies_in(file, relative) && file.name.ends_with(".txt") && !file.is_present();
    });
  });
}

std::string why_absent(const std::string& relative) {
  std::vector<std::string> names;
  for (const PublicSet& set : public_sets()) {
    if (std::ranges::any_of(set.files,
                            [&](const PublicFile& file) { return lies_in(file, relative); }))
      names.push_back(set.name);
  }
  const std::string absent = fmt::format("the public data {} is not in PUZZLEBENCH_DATA", relative);
  return names.empty() ? absent
                       : fmt::format("{}; get it with `puzzlebench datasets fetch {}`", absent,
                                     join(names, " "));
}

}  // namespace puzzlebench::bench
