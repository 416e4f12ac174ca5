// Input that is too large, and output that cannot be written.
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

Finished run_in_shell(const Sandbox& shell, const std::string& script) {
  return shell.run({"-c", "PATH=\"$0:$PATH\"; " + script, PUZZLEBENCH_PROGRAM_DIR});
}

TEST(Limits, EachIsNamedWhenInputPassesIt) {
  const Sandbox shell(find_program("bash"));
  shell.write("huge", "");
  std::filesystem::resize_file(shell.path("huge"), std::uint64_t{1} << 33U);
  const std::string long_line = "yes 1 | head -n 600000 | tr '\\n' ' ' | ";
  for (const auto& [script, limit] : std::vector<std::pair<std::string, std::string>>{
           {"puzzlebench brainvita solve huge", "64.0 KiB"},
           {"puzzlebench samegame solve huge", "160 MiB"},
           {"puzzlebench sliding solve huge", "64.0 MiB"},
           {"puzzlebench holmes solve huge", "400 MiB"},
           {"puzzlebench zuma solve --batch huge", "64.0 MiB"},
           {"puzzlebench run huge", "4.00 MiB"},
           {"puzzlebench report huge", "128 MiB"},
           {"echo 16385 2 5 | puzzlebench samegame solve", "16384"},
           {"yes 1 2 | head -n 20000 | puzzlebench samegame solve", "16384 a side"},
           {"echo 33 32 | puzzlebench sliding solve", "1024"},
           {"printf '20000001\\n0\\n' | puzzlebench holmes solve", "20000000"},
           {"(echo '{\"board\":'; yes [ | head -n 99) | puzzlebench sliding solve", "32 levels"},
           {long_line + "puzzlebench samegame solve", "1.00 MiB"},
           {long_line + "puzzlebench holmes solve", "1.00 MiB"}}) {
    const Finished run = run_in_shell(shell, script);
    EXPECT_EQ(run.code, 2) << script;
    EXPECT_THAT(run.err, testing::HasSubstr(limit)) << script;
  }
}

TEST(Program, LoadsNoLibraryFromTheCurrentFolder) {
  const Sandbox sandbox;
  sandbox.write("libc.so.6", "not a library");
  const Finished run = sandbox.run({"--version"});
  EXPECT_EQ(run.code, 0) << run.err;
}

TEST(Output, AFullDiskOrAClosedPipeIsNeverSuccess) {
  const Sandbox shell(find_program("bash"));
  ASSERT_EQ(
      run_in_shell(shell, "mkfifo pipe && puzzlebench run zuma/examples --budget 0.01 --out run")
          .code,
      0);
  std::vector<std::string> commands{"--version",
                                    "--help",
                                    "list",
                                    "backends",
                                    "datasets list",
                                    "report run",
                                    "compare run run",
                                    "run zuma/examples --budget 0.01",
                                    "brainvita hint --board triangle15",
                                    "brainvita solutions --board triangle15",
                                    "brainvita count --board triangle15",
                                    "samegame rollouts samegame --count 9"};
  for (const std::string game :
       {"brainvita", "samegame", "sliding", "holmes", "zuma", "twice-largest"}) {
    const std::string solve =
        fmt::format("{0} solve {1} {0}", game, game == "zuma" ? "--batch" : "");
    ASSERT_EQ(
        run_in_shell(shell,
                     fmt::format("puzzlebench {0} generate {2} >{0} && puzzlebench {1} >{0}.out",
                                 game, solve, game == "sliding" ? "--size 3" : ""))
            .code,
        0)
        << game;
    commands.insert(commands.end(),
                    {game + " generate", solve, fmt::format("{0} verify {0} {0}.out", game)});
  }
  for (const std::string& command : commands) {
    const Finished full = run_in_shell(shell, "puzzlebench " + command + " >/dev/full");
    EXPECT_EQ(full.code, 1) << command;
    EXPECT_THAT(full.err, testing::HasSubstr("No space left")) << command;
    // The pipe's one reader is closed before the command starts. Some parents ignore the signal.
    EXPECT_EQ(run_in_shell(
                  shell, "exec 3<>pipe 4>pipe 3<&-; trap '' PIPE; puzzlebench " + command + " >&4")
                  .code,
              1)
        << command;
  }
}

}  // namespace
}  // namespace puzzlebench::test
