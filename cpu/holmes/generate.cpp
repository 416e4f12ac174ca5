#include "cpu/holmes/generate.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "kernels/random.hpp"

namespace puzzlebench::holmes {
namespace {

/// One side of a hard game as its opening leaves it: short free runs with a used member after each,
/// and then a solid block.
struct Sketch {
  Sketch(int size, int pair_count, int single_count, Random& random) {
    std::vector<int> lengths(pair_count, 2);
    lengths.resize(pair_count + single_count, 1);
    shuffle(lengths, random);
    int next = 1;
    for (const int length : lengths) {
      (length == 2 ? pairs : singles).push_back(next);
      borders.push_back(next + length);
      next += length + 1;
    }
    for (; next <= size; ++next) inside.push_back(next);
    for (std::vector<int>* members : {&pairs, &singles, &borders, &inside})
      shuffle(*members, random);
  }

  std::vector<int> pairs;  ///< The first member of each.
  std::vector<int> singles;
  std::vector<int> borders;  ///< Used members beside a free one.
  std::vector<int> inside;   ///< The other used members.
};

int take_last(std::vector<int>& members) {
  const int member = members.back();
  members.pop_back();
  return member;
}

/// Uses every member that is not to stay free. A border is played only with an inside member, so
/// no threat is left.
std::vector<Move> opening(Sketch& cells, Sketch& tiles, int size, Random& random) {
  std::vector<Move> moves;
  moves.reserve(size);
  for (const int cell : cells.borders) moves.push_back({cell, take_last(tiles.inside)});
  const std::size_t on_borders = moves.size();
  for (const int tile : tiles.borders) moves.push_back({take_last(cells.inside), tile});
  while (!cells.inside.empty()) moves.push_back({take_last(cells.inside), take_last(tiles.inside)});

  // Of two adjacent used cells at least one is inside, and inside cells can swap tiles.
  constexpr int most_passes = 100;
  std::vector<int> tile_in(size + 2, -1);
  bool has_winning_pair = true;
  for (int pass = 0; pass < most_passes && has_winning_pair; ++pass) {
    has_winning_pair = false;
    for (const Move move : moves) tile_in[move.cell] = move.tile;
    for (std::size_t i = on_borders; i < moves.size(); ++i) {
      const auto [cell, tile] = moves[i];
      if (std::abs(tile_in[cell - 1] - tile) != 1 && std::abs(tile_in[cell + 1] - tile) != 1)
        continue;
      std::swap(moves[i].tile, moves[on_borders + random.below(moves.size() - on_borders)].tile);
      has_winning_pair = true;
    }
  }
  shuffle(moves, random);
  return moves;
}

}  // namespace

Game random_game(int size, std::uint64_t seed, std::uint64_t index) {
  Random random(seed, index);
  std::vector<int> tiles(size);
  std::iota(tiles.begin(), tiles.end(), 1);
  shuffle(tiles, random);
  Game game{size, {}};
  for (int cell = 1; cell <= size; ++cell) game.moves.push_back({cell, tiles[cell - 1]});
  shuffle(game.moves, random);
  return game;
}

Game hard_game(int size, std::uint64_t seed, std::uint64_t index) {
  // A round takes two pairs and four singles a side, their six borders, and six inside members.
  constexpr int members_per_round = 20;
  Random random(seed, index);
  const int rounds = std::max(0, size - 3) / members_per_round;
  const int spare = size >= 3 ? size % 2 : 0;  // So that Enola moves first after the opening.
  Sketch cells(size, 2 * rounds, (4 * rounds) + spare, random);
  Sketch tiles(size, 2 * rounds, (4 * rounds) + spare, random);
  Game game{size, opening(cells, tiles, size, random)};

  // With as many singles as members in pairs, Sherlock just wins. In each round he makes a threat,
  // and Enola blocks it herself.
  const auto play_singles = [&](int count) {
    for (int i = 0; i < count; ++i)
      game.moves.push_back({take_last(cells.singles), take_last(tiles.singles)});
  };
  for (int round = 0; round < rounds; ++round) {
    const Move a{take_last(cells.pairs), take_last(tiles.pairs)};
    const Move b{take_last(cells.pairs), take_last(tiles.pairs)};
    play_singles(1);
    game.moves.insert(game.moves.end(),
                      {a, {a.cell + 1, b.tile}, {b.cell, a.tile + 1}, {b.cell + 1, b.tile + 1}});
    play_singles(3);
  }
  play_singles(spare);
  return game;
}

}  // namespace puzzlebench::holmes
