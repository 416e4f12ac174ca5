// How a game is described. One class gives a workload's options, reader, generator, solver, judge
// and answer record. Its commands, its place in suites and its verification all follow from that.
// examples/own-game is the smallest whole example.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "bench/games/batch.hpp"
#include "cpu/common/sections.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {

/// What a solver of the user's own is given beside its problem.
struct SolverCall {
  const Arguments& options;
  const Control& control;
  device::Times& times;  ///< A solver that runs on a GPU adds to these.
};

/// A batch whose solver can be replaced.
template <class Problem, class Solution>
class BatchOf : public Batch {
 public:
  using Batch::Batch;
  using Solver = std::function<Solution(const Problem&, const SolverCall&)>;

  [[nodiscard]] std::size_t size() const final { return problems.size(); }
  void reset(std::size_t calls) final {
    results.clear();
    results.reserve(calls);
  }
  void solve(const Control& control) final {
    const auto own = [&](const Problem& problem) {
      return own_solver(problem, {options(), control, times_});
    };
    results.push_back(own_solver ? each(own) : solve_all(control));
  }
  device::Times take_times() final { return std::exchange(times_, {}); }

  void time_instances(bool is_on) final {
    times_instances_ = is_on && size() > 1;
    if (times_instances_) instance_seconds_.assign(size(), std::nullopt);
  }

  Solver own_solver;  ///< If there is one, it is called in place of `solve_all`.

 protected:
  /// The timed call, which solves `problems`. It is const, so that no call learns from the last.
  [[nodiscard]] virtual std::vector<Solution> solve_all(const Control& control) const = 0;

  /// For a solver that takes one problem at a time.
  template <class Solve>
  [[nodiscard]] std::vector<Solution> each(Solve solve_one) const {
    std::vector<Solution> solutions;
    solutions.reserve(problems.size());
    for (std::size_t i = 0; i < problems.size(); ++i) solutions.push_back(timed(i, solve_one));
    return solutions;
  }

  /// The same, but the threads share the problems out, unless the back end is `reference`.
  template <class Solve>
  [[nodiscard]] std::vector<Solution> each_in_parallel(Solve solve_one) const {
    std::vector<Solution> solutions(problems.size());
    for_each_instance(backend(), problems.size(),
                      [&](std::size_t i) { solutions[i] = timed(i, solve_one); });
    return solutions;
  }

  /// How long one of those took over a problem, the last time that they were timed.
  [[nodiscard]] std::optional<double> measured_seconds(std::size_t index) const {
    return instance_seconds_.empty() ? std::nullopt : instance_seconds_[index];
  }

  std::vector<Problem> problems;
  std::vector<std::vector<Solution>> results;  ///< Of each call since `reset`.

 private:
  template <class Solve>
  [[nodiscard]] Solution timed(std::size_t index, Solve& solve_one) const {
    if (!times_instances_) return solve_one(problems[index]);
    const auto start = Clock::now();
    Solution solution = solve_one(problems[index]);
    instance_seconds_[index] = seconds_since(start);
    return solution;
  }

  device::Times times_;
  bool times_instances_ = false;
  mutable std::vector<std::optional<double>> instance_seconds_;
};

/// Has `trial` call `solver` in place of its own. Throws std::invalid_argument if the types are not
/// its.
template <class Problem, class Solution>
void solve_with(Trial& trial, typename BatchOf<Problem, Solution>::Solver solver) {
  auto* const batch = dynamic_cast<BatchOf<Problem, Solution>*>(&trial);
  if (batch == nullptr)
    throw std::invalid_argument(
        "the back end's problem and solution are not of the workload's types");
  batch->own_solver = std::move(solver);
}

/// The base of a game's description, which also has a function `static Synopsis synopsis()`. A
/// `Solution` is what a solver returns, and a `Claim` is what any program may print as its answer.
template <class Problem, class Solution, class Claim = Solution>
class Description : public BatchOf<Problem, Solution> {
 public:
  using BatchOf<Problem, Solution>::BatchOf;

  [[nodiscard]] Outcome check(std::size_t call) const final {
    const std::vector<Solution>& solutions = this->results.at(call);
    std::vector<Claim> claims;
    claims.reserve(solutions.size());
    for (std::size_t i = 0; i < solutions.size(); ++i)
      claims.push_back(claim_of(this->problems[i], solutions[i]));
    Outcome outcome = check_claims(claims, /*lists_instances=*/call + 1 == this->results.size());
    for (std::size_t i = 0; i < solutions.size(); ++i) {
      const std::uint64_t work_before = outcome.work;
      tally(outcome, this->problems[i], solutions[i]);
      if (i >= outcome.instances.size()) continue;
      outcome.instances[i].work = outcome.work - work_before;
      const std::optional<double> measured = this->measured_seconds(i);
      outcome.instances[i].seconds = measured ? measured : seconds_in(solutions[i]);
    }
    return outcome;
  }

  bool print_answers() final {
    while (printed_ < this->size()) print_next(this->results.back()[printed_]);
    return is_complete_;
  }

  [[nodiscard]] std::vector<Judgement> verify(const InputFile& answers,
                                              const Control& limits) const final {
    const TextFile file = TextFile::read(answers.value_or("-"), this->about().max_answer_bytes);
    const std::vector<Claim> claims = read_claims(file, this->problems);
    if (!judges_one_problem()) check_answer_count(file, claims.size(), this->size());
    return judge_all(claims, &limits);
  }

 protected:
  // Problems.

  /// Throws InputError.
  [[nodiscard]] virtual std::vector<Problem> read(const InputFile& file) = 0;
  /// Problem `index` of the series that the options and the seed choose.
  [[nodiscard]] virtual Problem generate(std::uint64_t /*index*/) {
    throw std::logic_error("there is no generator");
  }
  /// Writes problem `index` so that `read` takes it. `place` others come before it in the same
  /// text.
  virtual void write(std::size_t index, std::size_t place, const Console::Write& print) const = 0;
  /// A problem as `generate --format json` prints it.
  [[nodiscard]] virtual Record problem_record(const Problem& /*problem*/) const { return {}; }

  // Answers.

  /// The answer as JSON has it. Unless it has its own, `seconds` and `setup_seconds` are added.
  [[nodiscard]] virtual Record record(const Problem& problem, const Solution& solution) const = 0;
  /// The same record as CSV, with its header.
  [[nodiscard]] virtual std::string csv(const Problem& /*problem*/, const Solution& /*solution*/,
                                        const Record& answer) const {
    return csv_row(answer);
  }
  /// Prints the answer to problem `index` in the game's own text form, if it has one.
  virtual void print_text(std::size_t index, const Solution& solution) const {
    this->console().print(json_line(this->with_timing(record(this->problems[index], solution))));
  }
  /// Warns of anything that the user should know of an answer. Returns false if a limit cut it
  /// short.
  [[nodiscard]] virtual bool remark_on(std::size_t /*index*/, const Solution& /*solution*/) const {
    return true;
  }
  /// Adds a solution's work to the outcome of a timed call, and names the algorithm if there are
  /// several.
  virtual void tally(Outcome& outcome, const Problem& /*problem*/,
                     const Solution& /*solution*/) const {
    ++outcome.work;
  }
  /// The time that a solution took, from a solver that takes a whole batch and times each problem.
  [[nodiscard]] virtual std::optional<double> seconds_in(const Solution& /*solution*/) const {
    return std::nullopt;
  }

  // Judging.

  [[nodiscard]] virtual Claim claim_of(const Problem& /*problem*/, const Solution& solution) const {
    if constexpr (std::is_same_v<Claim, Solution>) return solution;
    throw std::logic_error("the description lacks claim_of");
  }
  /// Reads what a program printed for `asked`. Throws InputError if that is no answer.
  [[nodiscard]] virtual std::vector<Claim> read_claims(const TextFile& /*file*/,
                                                       std::span<const Problem> /*asked*/) const {
    throw std::logic_error("the description lacks read_claims");
  }
  /// For `read_claims`: returns `read_one(part, problem)` for each problem's part of the file.
  template <class Read>
  [[nodiscard]] static std::vector<Claim> claims_in_parts(const TextFile& file,
                                                          std::span<const Problem> asked,
                                                          Read read_one) {
    if (asked.size() == 1) return {read_one(file, asked[0])};
    std::vector<Claim> claims;
    for (const TextFile& part : split_answers(file, asked.size()))
      claims.push_back(read_one(part, asked[claims.size()]));
    return claims;
  }
  /// The one judge of an answer. It checks all that the rules alone can. With `limits` it may solve
  /// the problem too, to check the rest. `verify` always gives them, and the harness does for a
  /// contender.
  [[nodiscard]] virtual Judgement judge(const Problem& /*problem*/, const Claim& /*claim*/,
                                        const Control* /*limits*/) const {
    return {};
  }
  /// Whether a claim says more than the case's `expected` can confirm.
  [[nodiscard]] virtual bool needs_proof(const Claim& /*claim*/) const { return !this->expected; }
  /// For a judge: returns `solve_it()`, which is called only once for each problem.
  template <class Solve>
  [[nodiscard]] const Solution& solved_once(const Problem& problem, Solve solve_it) const {
    const auto known = own_solutions_.find(&problem);
    return (known != own_solutions_.end() ? known
                                          : own_solutions_.emplace(&problem, solve_it()).first)
        ->second;
  }
  /// Sums up a batch's answers for a row of the results.
  [[nodiscard]] virtual Outcome outcome_of(const std::vector<Claim>& /*claims*/,
                                           const std::vector<Judgement>& judgements) const {
    return this->outcome_of_figures(judgements);
  }

  /// Prints the next answer. A solver that has answers early may call it, so that they come as they
  /// are found.
  void print_next(const Solution& solution) {
    const std::size_t index = printed_++;
    if (this->format() == Format::text) {
      print_text(index, solution);
    } else {
      const Record answer = this->with_timing(record(this->problems[index], solution));
      const auto table = [&] {
        const std::string own = csv(this->problems[index], solution, answer);
        const bool is_numbered = this->about().answers_are_tables && this->size() > 1;
        return headed_once(is_numbered ? with_instance(own, index) : own, index);
      };
      this->console().print(this->format() == Format::json ? json_line(answer) : table());
    }
    is_complete_ = remark_on(index, solution) && is_complete_;
  }

 private:
  [[nodiscard]] bool judges_one_problem() const {
    return this->about().takes_many_answers && this->size() == 1;
  }

  void add_file(const InputFile& file) final {
    std::ranges::move(read(file), std::back_inserter(this->problems));
  }
  void add_generated(std::uint64_t index) final { this->problems.push_back(generate(index)); }
  void keep_only(const std::vector<std::size_t>& indices) final {
    const std::vector<Problem> all = std::exchange(this->problems, {});
    for (const std::size_t index : indices) this->problems.push_back(all[index]);
  }
  void print_problem(std::size_t index, std::size_t place, Format as,
                     const Console::Write& print) const final {
    as == Format::json ? print(json_line(problem_record(this->problems[index])))
                       : write(index, place, print);
  }

  [[nodiscard]] Outcome check_outputs(const std::vector<TextFile>& outputs,
                                      const std::vector<Batch::Group>& groups) const final {
    std::vector<Claim> claims;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const auto asked = std::span(this->problems).first(groups[i].end).subspan(groups[i].first);
      std::ranges::move(read_claims(outputs.at(i), asked), std::back_inserter(claims));
      check_answer_count(outputs[i], claims.size() - groups[i].first, asked.size());
    }
    return check_claims(claims, /*lists_instances=*/true);
  }

  [[nodiscard]] Outcome check_claims(const std::vector<Claim>& claims, bool lists_instances) const {
    const std::optional<Control> limits = this->proof_limits();
    const std::vector<Judgement> judgements = judge_all(claims, limits ? &*limits : nullptr);
    Outcome outcome = outcome_of(claims, judgements);
    this->add_findings(outcome, judgements);
    if (lists_instances) {
      this->list_instances(outcome, judgements);
    } else {
      outcome.instances.clear();
    }
    return outcome;
  }

  [[nodiscard]] std::vector<Judgement> judge_all(const std::vector<Claim>& claims,
                                                 const Control* limits) const {
    std::vector<Judgement> judgements;
    judgements.reserve(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
      const Problem& problem = this->problems.at(judges_one_problem() ? 0 : i);
      const bool may_solve = this->options().is_for(use::verify) || needs_proof(claims[i]);
      judgements.push_back(this->judge_within(
          may_solve ? limits : nullptr,
          [&](const Control* allowed) { return judge(problem, claims[i], allowed); }));
    }
    return judgements;
  }

  mutable std::map<const Problem*, Solution> own_solutions_;
  std::size_t printed_ = 0;
  bool is_complete_ = true;
};

/// Makes the harness's view of a workload from its synopsis.
[[nodiscard]] Workload workload_of(const std::string& game, const Synopsis& synopsis);

/// The workload of `game` that the class `Described` describes.
template <class Described>
[[nodiscard]] Workload describe(const std::string& game) {
  static const Synopsis synopsis = Described::synopsis();
  Workload workload = workload_of(game, synopsis);
  workload.open = [](Request request) -> std::unique_ptr<Batch> {
    return std::make_unique<Described>(std::move(request));
  };
  workload.load = [](const Case& spec, const Variant& variant) -> std::unique_ptr<Trial> {
    auto batch = std::make_unique<Described>(Request{
        synopsis, {synopsis.all_options(), use::suite, spec.options_with_paths()}, variant, {}});
    batch->load(spec);
    return batch;
  };
  return workload;
}

}  // namespace puzzlebench::bench
