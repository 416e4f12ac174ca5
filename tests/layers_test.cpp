// The structure that docs/architecture.md describes.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cpu/common/strings.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

/// For each folder of sources, the other folders from which it includes a header.
std::map<std::string, std::set<std::string>> includes_by_folder() {
  namespace fs = std::filesystem;
  constexpr std::string_view opening = "#include \"";
  std::map<std::string, std::set<std::string>> included;
  for (const char* top : {"cli", "bench", "cpu", "kernels"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_path(top))) {
      if (!entry.is_regular_file()) continue;
      const std::string folder = relative(entry.path().parent_path(), source_path("."));
      const std::string text = read_file(entry.path());
      for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with(opening))
          included[folder].insert(fs::path(line.substr(opening.size())).parent_path());
      }
      included[folder].erase(folder);
    }
  }
  return included;
}

TEST(Layers, NoFolderIncludesItselfByWayOfOthers) {
  auto included = includes_by_folder();
  ASSERT_THAT(included["bench/run"], testing::Contains("bench/worker"));
  // A folder that includes none of those that are left is in no cycle.
  const auto is_lowest = [&](const auto& entry) {
    return std::ranges::none_of(entry.second,
                                [&](const std::string& other) { return included.contains(other); });
  };
  while (std::erase_if(included, is_lowest) > 0) {
  }
  EXPECT_THAT(included, testing::IsEmpty());
}

TEST(Layers, TheWorkloadsAndTheStoreKnowNoGameOrAlgorithm) {
  auto included = includes_by_folder();
  EXPECT_THAT(included["bench/workload"],
              testing::Each(testing::MatchesRegex("bench/.*|cpu/(common|text)|kernels/device")));
  EXPECT_THAT(included["cpu/brainvita/store"],
              testing::Each(testing::Not(testing::ContainsRegex("dense|frontier"))));
}

}  // namespace
}  // namespace puzzlebench::test
