// A workload as the harness sees it. bench/games/game.hpp makes one from a game's description.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/games/synopsis.hpp"
#include "bench/suite/case.hpp"
#include "bench/suite/variant.hpp"
#include "cpu/common/backend.hpp"
#include "cpu/common/control.hpp"
#include "cpu/common/text_file.hpp"
#include "kernels/device/context.hpp"

namespace puzzlebench::bench {

enum class VerifiedBy : std::uint8_t { none, replay, reference, expected, cpu };

inline constexpr Names<VerifiedBy, 5> verified_by_names{
    "verification", {"none", "replay", "reference", "expected", "cpu"}};

/// A score or a length that someone has published for one problem.
struct Published {
  std::string source;
  double value = 0;
};

/// One problem of a case's batch.
struct Instance {
  std::string answer;
  std::string expected;  ///< Empty if the case does not say.
  std::optional<std::uint64_t> work = std::nullopt;
  std::optional<double> seconds = std::nullopt;
  std::vector<Published> published = std::vector<Published>(0);
};

/// A run keeps no more of one case, so that its files stay small enough to open.
inline constexpr std::size_t max_instances = 100'000;

/// What a solver answered, and what is known of that answer.
struct Outcome {
  std::string answer;  ///< Short enough for a table.
  std::string
      digest;  ///< Of the whole answer. Right answers have the same; empty if they may differ.
  VerifiedBy verified_by = VerifiedBy::none;
  std::optional<std::string> fault;  ///< Why the answer is wrong, if it is.
  std::string algorithm;             ///< The one that ran.
  std::uint64_t work = 0;            ///< In the workload's unit.
  /// For a game with a score, how good the answer is. More is better.
  std::optional<double> score = std::nullopt;
  /// Whether the solver spends the time that it is given, so that only its score tells.
  bool uses_its_time = false;
  /// Of the calls since a trial's `reset`, only the last lists them.
  std::vector<Instance> instances = std::vector<Instance>(0);
  /// The precomputed tables that the solver used, in a game that has a choice of them.
  std::string tables{};  // NOLINT(readability-redundant-member-init)

  /// Whether the answer is exact, and no known one or other solver's has been found to match it.
  [[nodiscard]] bool is_unconfirmed() const {
    return !digest.empty() &&
           (verified_by == VerifiedBy::none || verified_by == VerifiedBy::replay);
  }
};

/// What one process is asked.
struct Question {
  std::vector<std::string> arguments;  ///< For puzzlebench itself, which is given the input too.
  std::string input;                   ///< In the game's plainest form.
};

/// A case as text, for solvers that are whole programs.
struct Dialogue {
  /// If the case `is_passed_as_given`, one for each of its files.
  std::vector<Question> questions;
  /// Verifies what was printed for each question. Throws InputError if that is no answer.
  std::function<Outcome(const std::vector<TextFile>&)> check;
};

/// A case that is loaded and ready to be solved, again and again.
class Trial {
 public:
  Trial() = default;
  Trial(const Trial&) = delete;
  Trial(Trial&&) = delete;
  Trial& operator=(const Trial&) = delete;
  Trial& operator=(Trial&&) = delete;
  virtual ~Trial() = default;

  /// Builds any tables that every call shares. It is timed apart, as set-up.
  virtual void set_up(const Control& /*control*/) {}
  /// Drops the results kept so far, and makes room for `calls` more.
  virtual void reset(std::size_t calls) = 0;
  /// The timed call. It solves the case from nothing and keeps the result.
  virtual void solve(const Control& control) = 0;
  /// Verifies the result of one call since `reset`.
  [[nodiscard]] virtual Outcome check(std::size_t call) const = 0;
  /// For a workload that `speaks_text`. It takes the case that was loaded, and refers to this
  /// trial.
  [[nodiscard]] virtual Dialogue dialogue(const Case& /*spec*/) const { return {}; }
  /// Whether `cuda` can take the same case, and so gets a row unasked where there is a GPU.
  [[nodiscard]] virtual bool suits_a_gpu() const { return false; }
  /// The times that a solver of the user's own has spent on a GPU since this was last called.
  virtual device::Times take_times() { return {}; }
  /// Lets the checks solve the case, for up to `seconds` each, to prove what `expected` leaves
  /// open.
  virtual void allow_proofs(double /*seconds*/, std::uint64_t /*memory_limit*/) {}
  /// The time that the case's own options give a search for all its problems, if they give any.
  [[nodiscard]] virtual std::optional<double> seconds_allowed() const { return std::nullopt; }
  /// While this is on, a call also times each of its problems. Later checks give those times.
  virtual void time_instances(bool /*is_on*/) {}
};

/// A trial made of a solver and a verifier.
template <class Result>
class TrialOf : public Trial {
 public:
  void reset(std::size_t calls) final {
    results_.clear();
    results_.reserve(calls);
  }
  void solve(const Control& control) final { results_.push_back(result(control)); }
  [[nodiscard]] Outcome check(std::size_t call) const final { return verify(results_.at(call)); }

 protected:
  /// It is const, so that nothing learnt in one call helps the next.
  [[nodiscard]] virtual Result result(const Control& control) const = 0;
  [[nodiscard]] virtual Outcome verify(const Result& result) const = 0;

 private:
  std::vector<Result> results_;
};

/// A back end of the user's own. In a Variant its name stands where a contender's would.
struct AddedBackend {
  std::string name;
  /// Makes a loaded trial call it.
  std::function<void(Trial&)> install;
  /// Null unless it runs on a GPU. It starts the one with this index, or throws UnavailableError.
  std::function<device::Gpu(int)> start_gpu;
};

class Batch;
struct Request;

struct Workload {
  std::string game;
  std::string name;
  std::string work_unit;
  std::vector<std::string> options;     ///< The keys that a case may give, besides `algorithm`.
  std::vector<std::string> algorithms;  ///< Besides `auto`. The reference always runs its own.
  /// Reads a case's input and expected answer, and throws InputError if either is bad. The runner
  /// calls it on every case before any work, so it leaves slow steps to `Trial::set_up`.
  std::unique_ptr<Trial> (*load)(const Case&, const Variant&) = nullptr;
  bool speaks_text = false;
  /// The option that `--sizes` sets, if there is one.
  std::optional<std::string> size_option = std::nullopt;
  /// The options that shape a generated input, and do nothing for a file.
  std::vector<std::string> generator_options = std::vector<std::string>(0);
  /// This and `open` are what its commands need. Only a workload that has a description has them.
  const Synopsis* synopsis = nullptr;
  std::function<std::unique_ptr<Batch>(Request)> open = nullptr;
  std::vector<AddedBackend> added_backends = std::vector<AddedBackend>(0);

  /// The added back end that `variant` names, or null.
  [[nodiscard]] const AddedBackend* backend_for(const Variant& variant) const;
};

template <class Kind>
[[nodiscard]] std::unique_ptr<Trial> load_trial(const Case& spec, const Variant& variant) {
  return std::make_unique<Kind>(spec, variant);
}

using Catalogue = std::vector<Workload>;

[[nodiscard]] Catalogue built_in_workloads();

/// The workload that `spec` names. Throws InputError if there is none, or it lacks an option.
[[nodiscard]] const Workload& workload_for(const Catalogue& catalogue, const Case& spec);

}  // namespace puzzlebench::bench
