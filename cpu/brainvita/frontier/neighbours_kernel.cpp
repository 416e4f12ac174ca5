// Does what an Expander does, with vectors. Tables indexed by a position's bytes give its images
// and its lines that have a jump. Every jump of a batch is listed first. A vector then holds the
// images of one child, and several children's vectors are folded into one that has the least of
// each.
#include <memory>
#include <type_traits>

#include <hwy/highway.h>

#include "cpu/brainvita/frontier/neighbours.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::neighbours::PUZZLEBENCH_ISA {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// For each value of a byte, the places of its set bits.
alignas(16) constexpr auto places_in_byte = [] {
  std::array<std::array<std::uint16_t, 8>, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (std::uint16_t place = 0, count = 0; place < 8; ++place) {
      if (has_bit(byte, place)) places[byte][count++] = place;
    }
  }
  return places;
}();

/// As in an Expander, `ImageCount` is at least the number of symmetries, and `Words` have a bit for
/// every line.
template <std::size_t ImageCount, std::size_t Words>
class Lister {
 public:
  explicit Lister(const Geometry& geometry)
      : bytes_((geometry.cells + 7) / 8), lines_count_(geometry.lines.size()) {
    for (std::size_t byte = 0; byte < bytes_; ++byte) {
      images_[byte][0] = {};
      lines_[byte][0] = {};
    }
    for (int cell = 0; cell < geometry.cells; ++cell) add_cell(geometry, cell);
    for (std::size_t line = 0; line < geometry.lines.size(); ++line) {
      flips_[line].fill(INT64_MIN);
      for (const int cell : SetBits(geometry.lines[line].ends | bit(geometry.lines[line].middle)))
        flips_[line] = xor_of(flips_[line], images_[cell / 8][bit(cell % 8)]);
    }
  }

  void list(std::span<const Cells> sources, bool forwards, NeighbourList& found) const {
    alignas(64) std::array<Images, NeighbourList::most_sources> parents;
    std::array<std::array<std::uint64_t, words>, NeighbourList::most_sources> lines;
    for (std::size_t i = 0; i < sources.size(); ++i)
      look_up(sources[i], forwards, parents[i], lines[i]);
    std::array<std::uint16_t, NeighbourList::capacity> jumps;  // A source's number, and a line's.
    std::size_t count = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      for (std::size_t word = 0; word < words; ++word)
        count += list_bits(lines[i][word], lines_count_ - std::min(lines_count_, word * 64),
                           (i * 256) + (word * 64), &jumps[count]);
      found.ends[i] = static_cast<std::uint16_t>(count);
    }
    std::fill_n(&jumps[count], lanes, 0);
    for (std::size_t i = 0; i < count; i += lanes) {
      const Vector children =
          hn::Xor(least_of<lanes>(parents.data(), &jumps[i]), hn::Set(tag, INT64_MIN));
      hn::StoreU(children, tag, reinterpret_cast<std::int64_t*>(&found.positions[i]));
    }
    found.size = count;
  }

 private:
  static constexpr std::size_t images = ImageCount;
  static constexpr std::size_t words = Words;
  using Tag = hn::CappedTag<std::int64_t, images & (0 - images)>;
  using Vector = hn::Vec<Tag>;
  using Images = std::array<std::int64_t, images>;
  static constexpr Tag tag{};
  static constexpr std::size_t lanes = hn::MaxLanes(tag);
  /// The lines with a peg in the middle, and then those with a peg at just one end.
  using Lines = std::array<std::uint64_t, 2 * words>;

  template <class Array>
  static HWY_INLINE Array xor_of(Array some, const Array& others) {
    for (std::size_t i = 0; i < some.size(); ++i) some[i] ^= others[i];
    return some;
  }

  /// The cells before it are in the tables.
  void add_cell(const Geometry& geometry, int cell) {
    Images own{};
    for (std::size_t i = 0; i < images; ++i)
      own[i] = static_cast<std::int64_t>(
          bit(geometry.symmetries[i < geometry.symmetries.size() ? i : 0][cell]));
    Lines lines{};
    for (int line = 0; line < std::ssize(geometry.lines); ++line) {
      if (geometry.lines[line].middle == cell) lines[line / 64] |= bit(line % 64);
      if (has_bit(geometry.lines[line].ends, cell)) lines[words + (line / 64)] |= bit(line % 64);
    }
    for (std::size_t low = 0, step = bit(cell % 8); low < step; ++low) {
      images_[cell / 8][step + low] = xor_of(images_[cell / 8][low], own);
      lines_[cell / 8][step + low] = xor_of(lines_[cell / 8][low], lines);
    }
  }

  HWY_INLINE void look_up(Cells position, bool forwards, Images& all,
                          std::array<std::uint64_t, words>& with_a_jump) const {
    // NOLINTNEXTLINE(*-avoid-c-arrays): std::array would drop a vector's attributes.
    Vector parts[images / lanes];
    for (Vector& part : parts) part = hn::Zero(tag);
    Lines lines{};
    for (std::size_t byte = 0; byte < bytes_; ++byte, position >>= 8U) {
      for (std::size_t i = 0; i < images / lanes; ++i)
        parts[i] = hn::Xor(parts[i], hn::Load(tag, &images_[byte][position & 0xffU][i * lanes]));
      for (std::size_t i = 0; i < lines.size(); ++i) lines[i] ^= lines_[byte][position & 0xffU][i];
    }
    for (std::size_t i = 0; i < images / lanes; ++i) hn::Store(parts[i], tag, &all[i * lanes]);
    for (std::size_t i = 0; i < words; ++i)
      with_a_jump[i] = (forwards ? lines[i] : ~lines[i]) & lines[words + i];
  }

  /// Writes `first` plus the place of each set bit, all of which are below `end`. It writes more,
  /// so that nothing branches on a bit.
  static HWY_INLINE std::size_t list_bits(std::uint64_t bits, std::size_t end, std::size_t first,
                                          std::uint16_t* out) {
#if HWY_MAX_BYTES == 64
    const hn::Full512<std::uint8_t> bytes;
    const hn::Vec512<std::uint8_t> places{_mm512_maskz_compress_epi8(bits, hn::Iota(bytes, 0).raw)};
    const hn::Full256<std::uint16_t> sixteen;
    const auto widened = hn::PromoteTo(sixteen, hn::LowerHalf(hn::LowerHalf(places)));
    hn::StoreU(hn::Add(widened, hn::Set(sixteen, static_cast<std::uint16_t>(first))), sixteen, out);
    if (popcount(bits) <= 16) return popcount(bits);
#endif
    const hn::CappedTag<std::uint16_t, 8> some;
    auto start = hn::Set(some, static_cast<std::uint16_t>(first));
    std::size_t count = 0;
    for (std::size_t low = 0; low < std::min<std::size_t>(end, 64); low += 8, bits >>= 8U) {
      for (std::size_t i = 0; i < 8; i += hn::MaxLanes(some))
        hn::StoreU(hn::Add(start, hn::Load(some, &places_in_byte[bits & 0xffU][i])), some,
                   out + count + i);
      count += popcount(bits & 0xffU);
      start = hn::Add(start, hn::Set(some, 8));
    }
    return count;
  }

  /// Each of `Count` children gets an equal share of the lanes, and its least image is in one of
  /// them.
  template <std::size_t Count>
  HWY_INLINE Vector least_of(const Images* parents, const std::uint16_t* jumps) const {
    if constexpr (Count == 1) {
      const std::int64_t* const parent = parents[*jumps / 256].data();
      const std::int64_t* const flips = flips_[*jumps % 256].data();
      Vector least = hn::Xor(hn::Load(tag, parent), hn::Load(tag, flips));
      for (std::size_t i = lanes; i < images; i += lanes)
        least = hn::Min(least, hn::Xor(hn::Load(tag, parent + i), hn::Load(tag, flips + i)));
      return least;
    } else {
      const Vector low = least_of<Count / 2>(parents, jumps);
      const Vector high = least_of<Count / 2>(parents, jumps + (Count / 2));
      // With four lanes, these are cheaper than the general shuffles.
      if constexpr (lanes == 4 && Count == 2)
        return hn::Min(hn::InterleaveLower(tag, low, high), hn::InterleaveUpper(tag, low, high));
      if constexpr (lanes == 4 && Count == 4)
        return hn::Min(hn::ConcatLowerLower(tag, high, low), hn::ConcatUpperUpper(tag, high, low));
      return hn::Min(hn::ConcatEven(tag, high, low), hn::ConcatOdd(tag, high, low));
    }
  }

  alignas(64) std::array<std::array<Images, 256>, 8> images_;  ///< By byte and its value.
  alignas(64) std::array<std::array<Lines, 256>, 8> lines_;
  /// Each line's images. They flip the top bit too, since before AVX-512 only signed words can be
  /// compared.
  alignas(64) std::array<Images, 64 * words> flips_{};
  std::size_t bytes_;
  std::size_t lines_count_;
};

void to_keys(KeyCode code, std::span<Cells> positions) {
  for (Cells& position : positions) position = code.key_of(position);
}

void to_positions(KeyCode code, std::span<Key> keys) {
  for (Key& key : keys) key = code.position_of(key);
}

ListNeighbours lister_for(const Geometry& geometry) {
  // NOLINTNEXTLINE(*NewDeleteLeaks): the analyser loses sight of what a std::function owns.
  return with_expander_type(
      geometry, [&]<class Expand>(std::type_identity<Expand>) -> ListNeighbours {
        using Own = Lister<Expand::images, Expand::most_neighbours / 64>;
        return std::bind_front(&Own::list, std::make_shared<const Own>(geometry));
      });
}

}  // namespace

extern const Kernels kernels{
    .lister_for = lister_for, .to_keys = to_keys, .to_positions = to_positions};

}  // namespace puzzlebench::brainvita::detail::neighbours::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
