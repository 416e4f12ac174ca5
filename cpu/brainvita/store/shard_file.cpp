#include "cpu/brainvita/store/shard_file.hpp"

#include <bit>
#include <fstream>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <stdexcept>

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include "cpu/common/strings.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/system/files.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

constexpr int quickest_compression = 1;

std::filesystem::path shard_path(const std::filesystem::path& store, const Shard& shard) {
  return store / fmt::format("{:02}", shard.layer) /
         fmt::format("{}-{:05}.zst", kind_names[shard.kind], shard.number);
}

/// The seed ties the file to its place and its count, so a swap or an edited row shows too.
std::uint64_t checksum_of(const Shard& shard, std::string_view bytes) {
  const std::string place =
      fmt::format("{} {} {} {}", shard.layer, kind_names[shard.kind], shard.number, shard.entries);
  return XXH3_64bits_withSeed(bytes.empty() ? "" : bytes.data(), bytes.size(),
                              XXH3_64bits(place.data(), place.size()));
}

std::optional<std::string> intact_bytes(const std::filesystem::path& store, const Shard& shard) {
  std::string bytes;
  if (shard.bytes > 0) {
    const std::filesystem::path path = shard_path(store, shard);
    std::error_code ignored;
    if (file_size(path, ignored) != shard.bytes) return std::nullopt;
    bytes.resize(shard.bytes);
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  }
  if (checksum_of(shard, bytes) != shard.checksum) return std::nullopt;
  return bytes;
}

/// The gaps between keys are small and random. With each byte of them in a plane of its own, the
/// high planes compress to almost nothing.
std::string planes_of(std::span<const Key> keys) {
  std::uint64_t any_gap = 1;
  for (std::size_t i = 1; i < keys.size(); ++i) any_gap |= keys[i] - keys[i - 1];
  const std::size_t planes = (std::bit_width(any_gap) + 7) / 8;
  const std::size_t gaps = keys.size() - 1;
  std::string bytes(sizeof(Key) + (planes * gaps), '\0');
  for (std::size_t i = 0; i < sizeof(Key); ++i) bytes[i] = static_cast<char>(keys[0] >> (8 * i));
  for (std::size_t plane = 0; plane < planes; ++plane) {
    char* const out = bytes.data() + sizeof(Key) + (plane * gaps);
    for (std::size_t i = 0; i < gaps; ++i)
      out[i] = static_cast<char>((keys[i + 1] - keys[i]) >> (8 * plane));
  }
  return bytes;
}

std::vector<Key> keys_in(std::span<const std::uint8_t> bytes, std::size_t count) {
  std::vector<Key> keys(count);
  for (std::size_t i = 0; i < sizeof(Key); ++i) keys[0] |= Key{bytes[i]} << (8 * i);
  const std::size_t gaps = count - 1;
  bytes = bytes.subspan(sizeof(Key));
  for (std::size_t plane = 0; gaps > 0 && bytes.size() >= gaps;
       ++plane, bytes = bytes.subspan(gaps)) {
    for (std::size_t i = 0; i < gaps; ++i) keys[i + 1] |= Key{bytes[i]} << (8 * plane);
  }
  std::partial_sum(keys.begin(), keys.end(), keys.begin());
  return keys;
}

InputError damage_to(const std::filesystem::path& store, const Shard& shard) {
  return InputError{
      fmt::format("{} is damaged or missing; to mend it, run the `enumerate` command that began "
                  "the store again",
                  printable(shard_path(store, shard).string()))};
}

std::string frame_of(std::span<const std::byte> bytes) {
  constexpr int least_match = 7;  // As for a large input. Shorter ones cost more than they save.
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, quickest_compression);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, least_match);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0)
    throw std::runtime_error(fmt::format("cannot compress a shard: {}", ZSTD_getErrorName(size)));
  frame.resize(size);
  return frame;
}

void write_packed(const std::filesystem::path& store, Shard& shard, const std::string& packed) {
  if (!packed.empty()) {
    const std::filesystem::path path = shard_path(store, shard);
    create_directories(path.parent_path());
    // A file that a power cut loses fails its checksum, and is made again.
    replace_file(path, packed, Durable::no);
  }
  shard.bytes = packed.size();
  shard.checksum = checksum_of(shard, packed);
}

}  // namespace

void write_shard(const std::filesystem::path& store, Shard& shard, std::span<const Key> keys) {
  const std::string planes = keys.empty() ? "" : planes_of(keys);
  write_packed(store, shard, keys.empty() ? "" : frame_of(std::as_bytes(std::span(planes))));
}

// A wave may have fewer shards than there are threads, so each has several frames.
void write_shard(const std::filesystem::path& store, Shard& shard,
                 std::span<const std::byte> bytes) {
  constexpr std::size_t frame_bytes = std::size_t{64} << 10U;
  std::vector<std::string> frames((bytes.size() + frame_bytes - 1) / frame_bytes);
  for_each_range(bytes.size(), frame_bytes, [&](std::size_t first, std::size_t end) {
    frames[first / frame_bytes] = frame_of(bytes.subspan(first, end - first));
  });
  write_packed(store, shard, join(frames, ""));
}

std::vector<Shard> find_damaged(const std::filesystem::path& store, std::span<const Shard> shards,
                                Team& team, const Control& control) {
  std::error_code ignored;
  if (!is_directory(store, ignored))
    throw InputError(fmt::format(
        "rank {} cannot see the store; it must be on a file system that all ranks share",
        team.rank()));
  std::vector<Shard> damaged;
  std::mutex mutex;
  for_each_in_order(shards.size(), [&](std::size_t i) {
    control.check_time();
    if (!team.owns(i) || intact_bytes(store, shards[i])) return;
    const std::scoped_lock lock(mutex);
    damaged.push_back(shards[i]);
  });
  return shards_in(team.gather(words_of(damaged)));
}

std::vector<Key> read_shard(const std::filesystem::path& store, const Shard& shard) {
  if (const auto packed = intact_bytes(store, shard)) {
    if (shard.entries == 0) return {};
    const std::uint64_t size = ZSTD_getFrameContentSize(packed->data(), packed->size());
    if (size < ZSTD_CONTENTSIZE_ERROR && size >= sizeof(Key) &&
        size - sizeof(Key) >= shard.entries - 1 && size <= sizeof(Key) * shard.entries) {
      std::vector<std::uint8_t> planes(size);
      if (ZSTD_decompress(planes.data(), size, packed->data(), packed->size()) == size)
        return keys_in(planes, shard.entries);
    }
  }
  throw damage_to(store, shard);
}

void read_shard(const std::filesystem::path& store, const Shard& shard,
                std::span<std::byte> bytes) {
  const auto packed = intact_bytes(store, shard);
  if (!packed ||
      ZSTD_decompress(bytes.data(), bytes.size(), packed->data(), packed->size()) != bytes.size())
    throw damage_to(store, shard);
}

}  // namespace puzzlebench::brainvita::detail
