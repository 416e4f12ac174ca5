// puzzlebench with every timed call made slower, for calibrating `compare`. PUZZLEBENCH_SLOWDOWN
// gives the percentage, which is 10 by default.
#include <memory>
#include <utility>

#include "cli/program.hpp"

namespace puzzlebench::bench {
namespace {

class SlowedTrial final : public Trial {
 public:
  SlowedTrial(const Case& spec, const Variant& variant)
      : real_(workload_for(built_in_workloads(), spec).load(spec, variant)) {}

  void set_up(const Control& control) override { real_->set_up(control); }
  void reset(std::size_t calls) override { real_->reset(calls); }
  void solve(const Control& control) override {
    const auto start = Clock::now();
    real_->solve(control);
    const auto solved = Clock::now();
    while (Clock::now() < solved + ((solved - start) * percent_ / 100)) {
    }
  }
  [[nodiscard]] Outcome check(std::size_t call) const override { return real_->check(call); }

 private:
  std::unique_ptr<Trial> real_;
  std::int64_t percent_ = to_integer(environment_variable("PUZZLEBENCH_SLOWDOWN")).value_or(10);
};

}  // namespace
}  // namespace puzzlebench::bench

int main(int argc, char** argv) {
  puzzlebench::bench::Catalogue catalogue = puzzlebench::bench::built_in_workloads();
  for (auto& workload : catalogue)
    workload.load = puzzlebench::bench::load_trial<puzzlebench::bench::SlowedTrial>;
  return puzzlebench::cli::run_program(argc, argv, catalogue);
}
