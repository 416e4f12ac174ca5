// The script behind `./dev gpu`, with a stand-in for the program. tests/cuda runs the real one.
#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// Its self-test fails. A run waits while there is a file called `slow`, and saves when stopped.
constexpr const char* stand_in = R"sh(echo "$*"
case $1 in
  backends) echo cuda,ok ;;
  selftest) exit 1 ;;
  run)
    mkdir -p "$6"
    trap 'echo "{\"complete\":false}" >"$6/run.json"; exit 143' TERM
    touch started
    while [ -e slow ]; do sleep 0.02; done
    echo '{"complete":true}' >"$6/run.json" ;;
esac)sh";

class GpuScript : public testing::TestWithParam<int> {};

TEST_P(GpuScript, PacksWhatItHasWhenStoppedAndGoesOnFromThePackedFile) {
  const Sandbox sandbox(source_path("bench/compare-gpu"));
  sandbox.write_script("program", stand_in);
  sandbox.write("slow", "");
  const std::vector<std::string> command{"./program", "--out", "my out"};
  const pid_t script = sandbox.start(command);
  ASSERT_TRUE(eventually([&] { return exists(sandbox.path("started")); }));
  kill(script, GetParam());
  const Finished stopped = sandbox.wait(script);
  EXPECT_EQ(stopped.signal, GetParam());
  EXPECT_THAT(stopped.out, HasSubstr("The same command goes on"));

  remove(sandbox.path("slow"));
  remove_all(sandbox.path("my out/backends"));
  const Finished resumed = sandbox.run(command);
  EXPECT_EQ(resumed.code, 1) << resumed.err;
  EXPECT_THAT(resumed.out,
              ContainsRegex("run backends [^\n]* --resume [^\n]*--total-time 3[0-9][0-9]\n"));
  EXPECT_THAT(resumed.out, ContainsRegex("run tuning [^\n]*--total-time 4[0-5][0-9]\n"));
  EXPECT_THAT(resumed.out, testing::Not(HasSubstr("The same command goes on")));
}

INSTANTIATE_TEST_SUITE_P(Signals, GpuScript, testing::Values(SIGINT, SIGTERM));

}  // namespace
}  // namespace puzzlebench::test
