// The JSON that passes between the runner and a worker.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bench/worker/job.hpp"

namespace puzzlebench::bench {

[[nodiscard]] std::string to_json_text(const Job& job);
[[nodiscard]] Job job_from_json(std::string_view text);

[[nodiscard]] std::string to_json_text(const JobResult& result);
/// Nothing if `text` is not a whole result.
[[nodiscard]] std::optional<JobResult> job_result_from_json(std::string_view text);

}  // namespace puzzlebench::bench
