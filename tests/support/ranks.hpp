// Runs programs in namespaces of their own, and under Open MPI.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/support/stores.hpp"

namespace puzzlebench::test {

using Arguments = std::vector<std::string>;

inline std::string built(const std::string& program) {
  return PUZZLEBENCH_PROGRAM_DIR "/" + program;
}

/// Runs a program in namespaces of its own, as their root, after some shell commands.
inline Arguments unshared(const std::string& kinds, const std::string& first) {
  return {(geteuid() == 0 ? "-" : "-r") + kinds, "sh", "-c", first + R"( && exec "$0" "$@")"};
}

inline bool can_unshare(const std::string& kinds, const std::string& first) {
  const std::string unshare = find_program("unshare");
  return !unshare.empty() &&
         Sandbox(unshare).run(unshared(kinds, first) + Arguments{"true"}).code == 0;
}

/// Open MPI listens on every interface, so it gets a network with only loopback.
class UnderMpi : public testing::Test {
 protected:
  static constexpr const char* loopback = "ip link set lo up";

  void SetUp() override {
    box.set("ASAN_OPTIONS=detect_leaks=0");  // Open MPI leaks.
    const bool has_mpi = std::filesystem::exists(program) && !find_program("mpirun").empty();
    SKIP_UNLESS(has_mpi, "Open MPI");
    SKIP_UNLESS(can_unshare("n", loopback), "a network namespace, and iproute2");
  }

  [[nodiscard]] Arguments on(int ranks, const Arguments& command,
                             const Arguments& wrapper = {}) const {
    return unshared("n", loopback) + Arguments{"mpirun", "--allow-run-as-root", "--oversubscribe",
                                               "--mca",  "mpi_yield_when_idle", "1",
                                               "-np",    std::to_string(ranks)} +
           wrapper + Arguments{program} + command;
  }

  Sandbox box{find_program("unshare")};
  std::string program = built("puzzlebench-mpi");
};

}  // namespace puzzlebench::test
