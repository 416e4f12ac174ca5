// The manual's examples and links.
#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cpu/common/strings.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

std::vector<std::filesystem::path> manual_pages() {
  std::vector pages{source_path("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

std::vector<std::string> code_blocks(const std::filesystem::path& page,
                                     const std::string& language) {
  const std::string text = read_file(page);
  const std::string fence = "```" + language + '\n';
  std::vector<std::string> blocks;
  for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

TEST(Docs, EachConsoleExamplePrintsWhatItShows) {
  int examples = 0;
  for (const auto& page : manual_pages()) {
    const Sandbox box(find_program("bash"));
    for (const std::string& block : code_blocks(page, "console")) {
      std::string script = "PATH=\"$0:$PATH\"\n";
      std::string shown;
      for (const std::string_view line : split(trim(block), '\n'))
        (line.starts_with("$ ") ? script : shown) +=
            std::string(line.substr(line.starts_with("$ ") ? 2 : 0)) + '\n';
      const Finished run = box.run({"-eo", "pipefail", "-c", script, PUZZLEBENCH_PROGRAM_DIR});
      EXPECT_EQ(run.code, 0) << script << run.err;
      // Three dots stand for any text.
      const std::string escaped =
          std::regex_replace(shown, std::regex(R"([\[\](){}.*+?^$|\\])"), R"(\$&)");
      EXPECT_THAT(run.out, testing::MatchesRegex(
                               std::regex_replace(escaped, std::regex(R"(\\\.\\\.\\\.)"), ".*")))
          << page;
      ++examples;
    }
  }
  EXPECT_GE(examples, 9);
}

TEST(Docs, TheExampleSuiteRuns) {
  const Sandbox box;
  box.write("mine.toml", code_blocks(source_path("docs/suites.md"), "toml").at(0));
  ASSERT_EQ(box.run({"run", "mine.toml", "--budget", "0.01", "--out", "run"}).code, 0);
  EXPECT_EQ(box.csv("run/summary.csv").at(0).at("verified_by"), "expected");
}

TEST(Docs, TheTablesOfOptionsAreThoseOfTheProgram) {
  EXPECT_EQ(read_file(source_path("docs/options.md")), Sandbox().run({"print-options"}).out)
      << "run: puzzlebench print-options >docs/options.md";
}

TEST(Docs, EveryLinkLeadsToAFileAndAHeading) {
  const std::regex link(R"(\]\(([^)#:]*)(#[^)]*)?\))");
  for (const auto& page : manual_pages()) {
    const std::string text = read_file(page);
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      const auto target = found->length(1) == 0 ? page : page.parent_path() / found->str(1);
      EXPECT_TRUE(exists(target)) << page << found->str();
      if (found->length(2) == 0) continue;
      const std::string plain =
          std::regex_replace(to_lower(read_file(target)), std::regex("[^a-z0-9 #\n-]"), "");
      EXPECT_TRUE(std::regex_replace(plain, std::regex(" "), "-")
                      .find("#-" + found->str(2).substr(1) + '\n') != std::string::npos)
          << page << found->str();
    }
  }
}

}  // namespace
}  // namespace puzzlebench::test
