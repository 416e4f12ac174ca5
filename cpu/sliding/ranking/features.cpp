#include "cpu/sliding/ranking/features.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/ranking/guide.hpp"

namespace puzzlebench::sliding::detail {
namespace {

int side_for(int reach) { return (2 * reach) + 1; }

/// Numbers the offsets within `reach` along each axis. A longer one is cut to that.
int number_within(int reach, Offset offset) {
  return ((std::clamp(offset.down, -reach, reach) + reach) * side_for(reach)) +
         std::clamp(offset.right, -reach, reach) + reach;
}

Offset offset_within(int reach, int number) {
  return {(number / side_for(reach)) - reach, (number % side_for(reach)) - reach};
}

Offset mirrored(Offset offset, unsigned symmetry) {
  if ((symmetry & flips_rows) != 0) offset.down = -offset.down;
  if ((symmetry & flips_cols) != 0) offset.right = -offset.right;
  return (symmetry & transposes) != 0 ? Offset{offset.right, offset.down} : offset;
}

/// The features of one kind, each of which is three offsets.
class Family {
 public:
  using Offsets = std::array<Offset, 3>;

  /// Its numbers start at `count`, which grows. A pair's offsets are that between its tiles, and
  /// their two needs.
  Family(std::array<int, 3> reaches, bool is_pair, std::size_t& count) : reaches_(reaches) {
    constexpr Feature unnumbered = std::numeric_limits<Feature>::max();
    features_.assign(size(0) * size(1) * size(2), unnumbered);
    for (int index = 0; index < std::ssize(features_); ++index) {
      if (features_[index] != unnumbered) continue;
      const Offsets offsets = offsets_at(index);
      const int steps = std::abs(offsets[0].down) + std::abs(offsets[0].right);
      if (is_pair && (steps == 0 || steps > reaches[0])) continue;
      for (unsigned symmetry = 0; symmetry < symmetry_count({}); ++symmetry) {
        const Offsets image{mirrored(offsets[0], symmetry), mirrored(offsets[1], symmetry),
                            mirrored(offsets[2], symmetry)};
        features_[index_of(image)] = static_cast<Feature>(count);
        if (is_pair)
          features_[index_of({-image[0], image[2], image[1]})] = static_cast<Feature>(count);
      }
      ++count;
    }
  }

  [[nodiscard]] Feature of(const Offsets& offsets) const { return features_[index_of(offsets)]; }
  /// Here the last two are numbered already.
  [[nodiscard]] Feature of(Offset offset, int code, int last_code) const {
    return features_[index_of(offset, code, last_code)];
  }

 private:
  [[nodiscard]] int size(int i) const { return side_for(reaches_[i]) * side_for(reaches_[i]); }

  [[nodiscard]] int index_of(Offset first, int second, int third) const {
    return (((number_within(reaches_[0], first) * size(1)) + second) * size(2)) + third;
  }
  [[nodiscard]] int index_of(const Offsets& offsets) const {
    return index_of(offsets[0], number_within(reaches_[1], offsets[1]),
                    number_within(reaches_[2], offsets[2]));
  }
  [[nodiscard]] Offsets offsets_at(int index) const {
    return {offset_within(reaches_[0], index / size(2) / size(1)),
            offset_within(reaches_[1], index / size(2) % size(1)),
            offset_within(reaches_[2], index % size(2))};
  }

  std::array<int, 3> reaches_;
  std::vector<Feature> features_;
};

struct Families {
  std::size_t count = 0;
  /// A tile's need, far beyond what its code tells.
  Family need{{10, 0, 0}, false, count};
  /// The edges that its cell and its home lie on, and its need.
  Family edges{{1, 1, 2}, false, count};
  /// The way from its home to the blank's, near which the game must end, and its need.
  Family ending{{5, code_reach, 0}, false, count};
  /// The edges that the blank lies on, and its need.
  Family blank{{1, 6, 0}, false, count};
  /// By their Pairing.
  std::array<Family, 2> pairs{Family({2, code_reach, code_reach}, true, count),
                              Family({2, code_reach, code_reach}, true, count)};
};

const Families& families() {
  static const Families all;
  return all;
}

}  // namespace

std::size_t feature_count() { return families().count; }

Feature pair_feature(Pairing pairing, std::size_t offset, int first, int second) {
  return families().pairs[static_cast<std::size_t>(pairing)].of(pair_offsets[offset], first,
                                                                second);
}

Offset Features::between(int from, int to) const {
  return {(to / shape_.cols) - (from / shape_.cols), (to % shape_.cols) - (from % shape_.cols)};
}

/// It points off the board.
Offset Features::edges_at(int cell) const {
  const auto along = [](int place, int size) {
    return (place == size - 1 ? 1 : 0) - (place == 0 ? 1 : 0);
  };
  return {along(cell / shape_.cols, shape_.rows), along(cell % shape_.cols, shape_.cols)};
}

int Features::code_of(int cell, int home) const {
  return number_within(code_reach, between(cell, home));
}

int Features::partner_of(int cell, std::size_t offset) const {
  const int row = (cell / shape_.cols) + pair_offsets[offset].down;
  const int col = (cell % shape_.cols) + pair_offsets[offset].right;
  const bool is_on_board = row >= 0 && row < shape_.rows && col >= 0 && col < shape_.cols;
  return is_on_board ? (row * shape_.cols) + col : -1;
}

int Features::add_own(int cell, int home, std::vector<Feature>& features) const {
  const Families& all = families();
  const Offset need = between(cell, home);
  if (home == blank_home_) {
    features.push_back(all.blank.of({edges_at(cell), need}));
    return 0;
  }
  features.push_back(all.need.of({need}));
  features.push_back(all.edges.of({edges_at(cell), edges_at(home), need}));
  features.push_back(all.ending.of({between(home, blank_home_), need}));
  const int steps = std::abs(need.down) + std::abs(need.right);
  return steps * (steps + 2) * rank_unit / 12;
}

int Features::add_all(std::span<const std::uint8_t> homes, std::vector<Feature>& features) const {
  int prior = 0;
  std::array<std::array<int, max_beam_cells>, 2> codes;  // By Pairing. The blank's is -1.
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    const int home = homes[cell];
    prior += add_own(cell, home, features);
    codes[0][cell] = codes[1][home] = home == blank_home_ ? -1 : code_of(cell, home);
  }
  const auto& pairs = families().pairs;
  for (std::size_t offset = 0; offset < pair_offsets.size(); offset += 2) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int partner = partner_of(cell, offset);
      for (std::size_t pairing = 0; partner >= 0 && pairing < pairs.size(); ++pairing) {
        const int first = codes[pairing][cell];
        const int second = codes[pairing][partner];
        if (first >= 0 && second >= 0)
          features.push_back(pairs[pairing].of(pair_offsets[offset], first, second));
      }
    }
  }
  return prior;
}

}  // namespace puzzlebench::sliding::detail
