// libFuzzer's way in. `--parser=NAME` chooses the target, and `--samples=DIR` instead writes a
// folder of first inputs for each.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string_view>

#include "cpu/common/errors.hpp"
#include "tests/fuzz/parsers.hpp"

namespace {

using puzzlebench::test::Parser;
using puzzlebench::test::parsers;

const Parser*& chosen() {
  static const Parser* parser = nullptr;
  return parser;
}

void write_samples(const std::filesystem::path& folder) {
  for (const Parser& parser : parsers()) {
    create_directories(folder / parser.name);
    for (std::size_t i = 0; i < parser.samples.size(); ++i)
      std::ofstream(folder / parser.name / std::to_string(i), std::ios::binary)
          << parser.samples[i];
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (const std::string_view word : std::span(*argv, *argc)) {
    const std::string_view value = word.substr(word.find('=') + 1);
    if (word.starts_with("--samples=")) {
      write_samples(value);
      std::quick_exit(0);
    }
    const auto found = std::ranges::find(parsers(), value, &Parser::name);
    if (word.starts_with("--parser=") && found != parsers().end()) chosen() = &*found;
  }
  if (chosen() != nullptr) return 0;
  std::cerr << "give --parser=NAME, with a name from tests/fuzz/parsers.cpp\n";
  std::quick_exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen()->read({data, data + size});
  } catch (const puzzlebench::InputError&) {
    return 0;  // A refusal is an answer.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
