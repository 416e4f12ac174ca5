// Trains a game's beam search on generated boards, and prints the weights as its weights.inc holds
// them.

#include <cstdint>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "cpu/samegame/train/train.hpp"
#include "cpu/sliding/train/train.hpp"

int main(int argc, char** argv) {
  try {
    const std::string_view game = argc == 2 ? argv[1] : "";
    if (game != "samegame" && game != "sliding") {
      fmt::print(stderr, "Usage: puzzlebench-train samegame|sliding\n");
      return 2;
    }
    const std::vector<std::int16_t> weights = game == "sliding"
                                                  ? puzzlebench::sliding::detail::train()
                                                  : puzzlebench::samegame::detail::train();
    fmt::print("// Written by puzzlebench-train.");
    for (std::size_t i = 0; i < weights.size(); ++i)
      fmt::print("{}{},", i % 16 == 0 ? '\n' : ' ', weights[i]);
    fmt::print("\n");
    return std::fflush(stdout) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 1;
  }
}
