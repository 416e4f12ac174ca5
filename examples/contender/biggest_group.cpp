// A contender for Same Game under the gravity rules: it always removes the biggest group.
// It reads `H W C` and the grid from standard input, and prints `row col` for each move.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <utility>
#include <vector>

namespace {

using Grid = std::vector<std::vector<int>>;  // Top row first. An empty cell is 0.
using Group = std::vector<std::pair<int, int>>;

/// Empties the group that holds a cell, and returns it.
Group take_group(Grid& grid, int row, int col) {
  const int colour = std::exchange(grid[row][col], 0);
  Group group{{row, col}};
  for (std::size_t i = 0; colour != 0 && i < group.size(); ++i) {
    const auto [r, c] = group[i];
    for (const auto& [y, x] : Group{{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
      if (y < 0 || x < 0 || y >= std::ssize(grid) || x >= std::ssize(grid[y]) ||
          grid[y][x] != colour)
        continue;
      grid[y][x] = 0;
      group.emplace_back(y, x);
    }
  }
  return group;
}

Group biggest_group(Grid grid) {
  Group biggest;
  for (int row = 0; row < std::ssize(grid); ++row) {
    for (int col = 0; col < std::ssize(grid[row]); ++col) {
      if (Group group = take_group(grid, row, col); group.size() > biggest.size())
        biggest = std::move(group);
    }
  }
  return biggest;
}

void let_fall(Grid& grid) {
  for (std::size_t col = 0; col < grid[0].size(); ++col) {
    std::size_t floor = grid.size();
    for (std::size_t row = grid.size(); row-- > 0;) {
      if (grid[row][col] != 0) std::swap(grid[row][col], grid[--floor][col]);
    }
  }
}

}  // namespace

int main() {
  int height = 0;
  int width = 0;
  int colours = 0;
  std::cin >> height >> width >> colours;
  Grid grid(std::max(height, 1), std::vector<int>(std::max(width, 1)));
  for (std::vector<int>& row : grid) {
    for (int& cell : row) std::cin >> cell;
  }
  if (!std::cin) {
    std::cerr << "expected H W C and then H rows of W numbers\n";
    return 2;
  }
  for (Group group = biggest_group(grid); group.size() > 1; group = biggest_group(grid)) {
    const auto [row, col] = group[0];
    std::cout << row << ' ' << col << '\n';
    take_group(grid, row, col);
    let_fall(grid);
  }
}
