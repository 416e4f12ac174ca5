// Writing files so that nobody ever sees half of one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace puzzlebench {

/// Whether a file must be on the disk, and so survive a power cut, before it takes its name.
enum class Durable : std::uint8_t { no, yes };

/// A file has this ending until it takes its own name. One stays only if the process is killed.
inline constexpr std::string_view partial_ending = ".partial";

/// Gives `path` these contents whole, or throws std::system_error and leaves it as it was.
void replace_file(const std::filesystem::path& path, std::string_view contents,
                  Durable durable = Durable::yes);

/// A new folder that goes, with all that is in it, when this object does.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder(TemporaryFolder&&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace puzzlebench
