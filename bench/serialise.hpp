// JSON for what passes between processes and what a run stores.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bench/run/run.hpp"
#include "bench/worker/job.hpp"
#include "cpu/common/text_file.hpp"

namespace puzzlebench::bench {

[[nodiscard]] std::string to_json_text(const Job& job);
[[nodiscard]] Job job_from_json(std::string_view text);

[[nodiscard]] std::string to_json_text(const JobResult& result);
/// Nothing if `text` is not a whole result.
[[nodiscard]] std::optional<JobResult> job_result_from_json(std::string_view text);

[[nodiscard]] std::string to_json_text(const Run& run);
/// Throws InputError if the file is damaged or from a newer version.
[[nodiscard]] Run run_from_json(const TextFile& file);

}  // namespace puzzlebench::bench
