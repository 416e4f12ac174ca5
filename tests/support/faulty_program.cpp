// puzzlebench with one more game, `faulty`, whose answer is 42. On the cpu back end its solver goes
// wrong in the way that the option `fault` names, unless a file called `mended` exists.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <sys/resource.h>
#include <unistd.h>

#include "cli/program.hpp"

namespace puzzlebench::bench {
namespace {

constexpr int right_answer = 42;

[[noreturn]] void hang() {
  std::ofstream("worker.pid") << getpid() << '\n';
  for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));
}

[[noreturn]] void hog_memory() {
  const std::vector<std::string> gigabyte(1024, std::string(std::size_t{1} << 20U, 'x'));
  std::cout << gigabyte.back().front();
  hang();
}

[[noreturn]] void crash() {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::cerr << "about to crash\n";
  std::abort();
}

class FaultyTrial final : public TrialOf<int> {
 public:
  FaultyTrial(const Case& spec, const Variant& variant) : has_expected_(!spec.expected.empty()) {
    if (variant.backend == Backend::cpu && !std::filesystem::exists("mended"))
      fault_ = spec.option("fault").value_or("");
  }

 protected:
  [[nodiscard]] int result(const Control& /*control*/) const override {
    if (fault_.empty()) return right_answer;
    if (fault_ == "wrong" || (fault_ == "wrong-once" && ++calls_ == 100)) return right_answer + 1;
    if (fault_ == "crash") crash();
    if (fault_ == "hang") hang();
    if (fault_ == "hog") hog_memory();
    if (fault_ == "bad-alloc") throw std::bad_alloc();
    if (fault_ == "throw") throw std::runtime_error("a planted error");
    if (fault_ == "exit-0") _exit(0);
    if (fault_ == "exit-7") _exit(7);
    while (fault_ == "chatter") std::cout << "more\n";
    return right_answer;
  }

  [[nodiscard]] Outcome verify(const int& answer) const override {
    Outcome outcome;
    outcome.answer = outcome.digest = std::to_string(answer);
    if (has_expected_) outcome.verified_by = VerifiedBy::expected;
    if (has_expected_ && answer != right_answer)
      outcome.fault = "answered " + outcome.answer + ", expected 42";
    return outcome;
  }

 private:
  bool has_expected_;
  std::string fault_;
  mutable int calls_ = 0;
};

Catalogue catalogue() {
  Catalogue workloads = built_in_workloads();

  workloads.push_back({"faulty", "solve", "answers", {"fault"}, {}, load_trial<FaultyTrial>});
  return workloads;
}

}  // namespace
}  // namespace puzzlebench::bench

int main(int argc, char** argv) {
  return puzzlebench::cli::run_program(argc, argv, puzzlebench::bench::catalogue());
}
