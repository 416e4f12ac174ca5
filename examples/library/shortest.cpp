// Uses two of puzzlebench's solvers from another project.
#include <exception>
#include <iostream>

#include <puzzlebench/brainvita.hpp>
#include <puzzlebench/sliding.hpp>

int main() {
  namespace brainvita = puzzlebench::brainvita;
  namespace sliding = puzzlebench::sliding;
  try {
    const sliding::Board board({3, 3}, {1, 2, 3, 4, 0, 5, 7, 8, 6});
    std::cout << sliding::solve(board).moves.value_or("unsolvable") << '\n';
    std::cout << count(brainvita::named_puzzle("triangle15"), /*with_games=*/false).solutions
              << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
