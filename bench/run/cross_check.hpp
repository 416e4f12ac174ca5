#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/run.hpp"

namespace puzzlebench::bench::detail {

/// Checks a case's exact answers against the reference's, or else `cpu`'s, or else each other's.
class CrossCheck {
 public:
  /// Runs a back end once for its answer alone. It gives nothing if that cannot be done.
  using Ask = std::function<std::optional<Outcome>(Backend)>;

  /// `answered` has the case's rows whose answers nothing has shown to be wrong.
  CrossCheck(std::vector<Row> answered, Ask ask)
      : answered_(std::move(answered)), ask_(std::move(ask)) {}

  /// Records in `row` what confirmed its answer. Returns why that is wrong, if it is.
  [[nodiscard]] std::optional<std::string> check(Row& row);

 private:
  [[nodiscard]] const Row* row_of(Backend backend) const;
  [[nodiscard]] const std::optional<Outcome>& outcome_of(Backend backend);
  [[nodiscard]] bool needs_check(const Row& row) const;

  std::vector<Row> answered_;
  Ask ask_;
  std::map<Backend, std::optional<Outcome>> known_;
};

}  // namespace puzzlebench::bench::detail
