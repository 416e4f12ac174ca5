#include "cpu/sliding/tables/cache.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <tbb/parallel_for.h>
#include <unistd.h>
#include <xxhash.h>

#include "cpu/system/descriptor.hpp"
#include "cpu/system/user_folder.hpp"

namespace puzzlebench::sliding {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view table_suffix = ".table";

struct alignas(64) Header {
  std::array<char, 16> magic{"puzzlebench pdb"};
  std::uint64_t version = TableCache::version;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
  std::array<std::uint64_t, 3> unused{};

  friend bool operator==(const Header&, const Header&) = default;
};

/// The checksum covers the name, so one table cannot pass for another.
Header header_for(const std::string& name, std::span<const std::byte> bytes) {
  constexpr std::size_t piece_bytes = std::size_t{2} << 20U;
  std::vector<std::uint64_t> sums((bytes.size() + piece_bytes - 1) / piece_bytes);
  tbb::parallel_for(std::size_t{0}, sums.size(), [&](std::size_t i) {
    const auto rest = bytes.subspan(i * piece_bytes);
    sums[i] = XXH3_64bits(rest.data(), std::min(piece_bytes, rest.size()));
  });
  sums.push_back(XXH3_64bits(name.data(), name.size()));
  return {.bytes = bytes.size(),
          .checksum = XXH3_64bits(sums.data(), sums.size() * sizeof(sums[0]))};
}

std::string current_suffix() { return fmt::format(".v{}{}", TableCache::version, table_suffix); }

}  // namespace

TableCache TableCache::usual() {
  return TableCache(user_folder("PUZZLEBENCH_CACHE", "XDG_CACHE_HOME", ".cache") / "sliding");
}

fs::path TableCache::path_of(const std::string& name) const {
  return folder_ / (name + current_suffix());
}

bool TableCache::has(const std::string& name) const {
  std::error_code ignored;
  return fs::is_regular_file(path_of(name), ignored);
}

std::optional<TableBytes> TableCache::load(const std::string& name) const {
  const int number = open(path_of(name).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (number < 0) return std::nullopt;
  const Descriptor file(number, "");
  struct stat facts{};
  if (fstat(file.number(), &facts) != 0 || std::cmp_less_equal(facts.st_size, sizeof(Header)))
    return std::nullopt;
  const auto size = static_cast<std::size_t>(facts.st_size);
  void* const start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
  if (start == MAP_FAILED) return std::nullopt;
  madvise(start, size, MADV_HUGEPAGE);  // A refusal costs only speed.
  TableBytes table{std::span(static_cast<const std::byte*>(start), size).subspan(sizeof(Header)),
                   std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); })};
  Header header;
  std::memcpy(static_cast<void*>(&header), start, sizeof(header));
  if (header.bytes != table.bytes.size() || header != header_for(name, table.bytes))
    return std::nullopt;
  return table;
}

void TableCache::store(const std::string& name, std::span<const std::byte> bytes) const {
  fs::create_directories(folder_);
  std::string draft = path_of(name).string() + ".XXXXXX";
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC), "cannot create a file");
  try {
    const Header header = header_for(name, bytes);
    write_all(file.number(), {reinterpret_cast<const char*>(&header), sizeof(header)});
    write_all(file.number(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    fs::permissions(draft, fs::perms::group_read | fs::perms::others_read, fs::perm_options::add);
    fs::rename(draft, path_of(name));  // If a crash loses some of it, the checksum will show that.
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
}

std::vector<fs::path> TableCache::files() const {
  std::vector<fs::path> paths;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
    const fs::path& path = entry.path();
    if (path.extension() == table_suffix || path.stem().extension() == table_suffix)
      paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<TableCache::Entry> TableCache::list() const {
  std::vector<Entry> entries;
  for (const fs::path& path : files()) {
    std::error_code error;
    Entry entry{path.filename().string(), fs::file_size(path, error), "unfinished"};
    if (error) continue;
    if (entry.file.ends_with(current_suffix())) {
      entry.status = load(path.stem().stem().string()) ? "ok" : "damaged";
    } else if (entry.file.ends_with(table_suffix)) {
      entry.status = "other-version";
    }
    entries.push_back(entry);
  }
  return entries;
}

std::size_t TableCache::clear() const {
  return std::ranges::count_if(files(), [](const fs::path& path) { return fs::remove(path); });
}

}  // namespace puzzlebench::sliding
