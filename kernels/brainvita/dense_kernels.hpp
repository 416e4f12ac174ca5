// The dense sweep's kernel. A warp pulls from the blocks whose jumps lead to its own, so no two
// warps write the same memory, and it counts its blocks while it still holds them. dense_site.hpp
// says how it holds them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/brainvita/dense_count.hpp"
#include "kernels/brainvita/dense_site.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// Moves bit i of each block to bit i XOR `pattern(lane)`, on which a block's lanes agree.
template <class Pattern>
PUZZLEBENCH_DEVICE Words flipped(const Words& bits, Pattern pattern) {
  const Words moved = warp::shuffle_xor(bits, [&](int lane) { return pattern(lane) / 64; });
  return warp::each([&](int lane) { return xor_bit_indices(moved[lane], pattern(lane)); });
}

PUZZLEBENCH_DEVICE void apply(dense::Shear shear, const Site& site, Words& bits) {
  if (shear.distance < 64) {
    warp::each([&](int lane) {
      const std::uint64_t differ =
          ((bits[lane] >> shear.distance) ^ bits[lane]) & site.mask(shear.mask, lane);
      bits[lane] ^= differ | (differ << shear.distance);
    });
    return;
  }
  const unsigned words_apart = shear.distance / 64;
  const Words partners = warp::shuffle_xor(bits, [&](int /*lane*/) { return words_apart; });
  warp::each([&](int lane) {
    const std::uint32_t lower = site.shares[lane].word & ~words_apart;
    bits[lane] ^= (bits[lane] ^ partners[lane]) & site.layout.masks[shear.mask].word[lower];
  });
}

/// The site's blocks, given their images under `symmetry`.
PUZZLEBENCH_DEVICE Words from_image(const Words& image, std::uint32_t symmetry, const Site& site) {
  const DenseLayout& layout = site.layout;
  const auto flips = warp::each([&](int lane) -> unsigned {
    return layout.image_flips[(symmetry * layout.shape.cosets) + site.shares[lane].coset];
  });
  Words bits = flipped(image, [&](int lane) { return flips[lane]; });
  const dense::Symmetry entry = layout.symmetries[symmetry];
  PUZZLEBENCH_NO_UNROLL
  for (std::uint32_t k = entry.first_shear; k < entry.end_shear; ++k)
    apply(layout.shears[k], site, bits);
  return bits;
}

/// Forwards, marks what the start reaches. Backwards, keeps the marks that lead to a finish.
struct FillBlock {
  DenseLayout layout;
  DeviceSpan<std::uint64_t> bitmap;
  Tallies tallies;
  std::uint64_t first_warp;
  bool forwards;

  /// Where a jump along some line comes from. Its page may be stored as an image, and then the jump
  /// is the line's image, and yields the image of the site.
  struct Source {
    std::uint32_t page;
    std::uint32_t symmetry;
    std::uint32_t slot_cells;
    std::uint32_t flip;
    std::uint32_t odd_ends;  ///< With the page's share of the coset.
  };

  PUZZLEBENCH_DEVICE void operator()(std::size_t i) const {
    const Site site(layout, first_warp + i);
    const Words allowed = warp::each([&](int lane) -> std::uint64_t {
      if (site.shares[lane].is_spare) return 0;
      return forwards ? ~std::uint64_t{0} : bitmap[site.own_address(lane)];
    });
    if (!has_any(allowed)) return;

    Words bits = seeds_in(site);
    PUZZLEBENCH_NO_UNROLL
    for (std::uint32_t line = 0; line < layout.shape.line_count; line += dense::lines_per_group)
      pull_group(site, line, bits);
    const bool is_reached = has_any(bits);
    if (is_reached) play_within_blocks(site, bits);
    warp::each([&](int lane) {
      bits[lane] &= allowed[lane];
      if (!site.shares[lane].is_spare) bitmap[site.own_address(lane)] = bits[lane];
    });
    if (is_reached) count(site, bits, /*counts_jumps=*/forwards, tallies, i);
  }

  [[nodiscard]] PUZZLEBENCH_DEVICE Words seeds_in(const Site& site) const {
    return warp::each([&](int lane) {
      std::uint64_t bits = 0;
      PUZZLEBENCH_NO_UNROLL
      for (std::size_t k = 0; k < layout.seeds.size(); ++k)
        bits |= layout.seeds[k].word == site.own_address(lane) ? layout.seeds[k].bit : 0;
      return bits;
    });
  }

  /// Adds to `bits` what the jumps along a group of lines reach. Each lane looks up one line's
  /// source, and then the whole warp plays the lines that any of its blocks allows.
  PUZZLEBENCH_DEVICE void pull_group(const Site& site, std::uint32_t first_line,
                                     Words& bits) const {
    const LineGroup group = site.lines_from(first_line);
    std::uint32_t rest = warp::merge([&](int lane) { return group.open_lines(lane, !forwards); });
    if (rest == 0) return;
    const auto sources = warp::each([&](int lane) {
      const dense::Line line = group.lines[lane];
      const dense::Alias alias = layout.aliases[site.page.pattern ^ line.middle ^ line.ends];
      const dense::LineImage image =
          layout.line_images[(alias.symmetry * layout.shape.line_count) + first_line + lane];
      return Source{alias.page, alias.symmetry, image.slot_cells, image.flip,
                    static_cast<std::uint32_t>(image.odd_ends ^ image.page_coset ^ alias.coset)};
    });
    while (rest != 0) {
      const std::uint32_t symmetry =
          warp::broadcast(highest_bit32(rest), [&](int lane) { return sources[lane].symmetry; });
      const std::uint32_t lines =
          rest & warp::ballot([&](int lane) { return sources[lane].symmetry == symmetry; });
      rest ^= lines;
      Words image = pull_image(site, group, sources, symmetry, lines);
      if (symmetry != 0 && has_any(image)) image = from_image(image, symmetry, site);
      warp::each([&](int lane) { bits[lane] |= image[lane]; });
    }
  }

  /// What the jumps along `lines` reach, whose sources are all stored as images under `symmetry`.
  [[nodiscard]] PUZZLEBENCH_DEVICE Words pull_image(const Site& site, const LineGroup& group,
                                                    const warp::PerLane<Source>& sources,
                                                    std::uint32_t symmetry,
                                                    std::uint32_t lines) const {
    const auto patterns = warp::each([&](int lane) { return site.slot_image(symmetry, lane); });
    const auto field = [&](int line, std::uint32_t Source::* member) {
      return warp::broadcast(line, [&](int lane) { return sources[lane].*member; });
    };
    // A lane reads the word that the flip would bring it, so that takes no shuffle.
    const auto read = [&](int line, std::uint32_t flip) {
      const std::uint32_t page = field(line, &Source::page);
      const std::uint32_t cells = field(line, &Source::slot_cells);
      return warp::each([&](int lane) -> std::uint64_t {
        const std::uint32_t word = layout.places[patterns[lane] ^ cells].first_word +
                                   (site.shares[lane].word ^ (flip / 64));
        return (group.open_lines(lane, !forwards) & (1U << line)) != 0
                   ? bitmap[site.address(page, word)]
                   : 0;
      });
    };

    Words image{};
    for (std::uint32_t rest = lines & ~group.with_inner_end; rest != 0;) {
      const Words pulled = read(take_highest_bit(rest), 0);
      warp::each([&](int lane) { image[lane] |= pulled[lane]; });
    }
    for (std::uint32_t rest = lines & group.with_inner_end; rest != 0;) {
      const int line = take_highest_bit(rest);
      const std::uint32_t flip = field(line, &Source::flip);
      const Words pulled = read(line, flip);
      if (!has_any(pulled)) continue;
      const std::uint32_t odd_ends = field(line, &Source::odd_ends);
      warp::each([&](int lane) {
        const std::uint64_t mask = site.mask(odd_ends ^ layout.places[patterns[lane]].coset, lane);
        image[lane] |= xor_bit_indices(pulled[lane], flip) & group.with_one_end(lane, line, mask);
      });
    }
    return image;
  }

  PUZZLEBENCH_DEVICE void play_within_blocks(const Site& site, Words& bits) const {
    for (bool has_grown = true; has_grown;) {
      const Words before = bits;
      PUZZLEBENCH_NO_UNROLL
      for (std::uint32_t k = 0; k < static_cast<std::uint32_t>(layout.inner_lines.size()); ++k) {
        const dense::InnerLine line = layout.inner_lines[k];
        const Words played = flipped(bits, [&](int /*lane*/) -> unsigned { return line.flip; });
        warp::each([&](int lane) {
          bits[lane] |=
              played[lane] & site.own_mask(forwards ? line.after_jump : line.before_jump, lane);
        });
      }
      has_grown = layout.shape.inner_lines_meet &&
                  warp::any([&](int lane) { return bits[lane] != before[lane]; });
    }
  }
};

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
