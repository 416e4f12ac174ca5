#include "bench/worker/messages.hpp"

#include "bench/worker/json_forms.hpp"

namespace puzzlebench::bench {

// NOLINTBEGIN(misc-const-correctness): the macro's own variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contender, name, command, folder, takes_turns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Case, name, game, workload, dataset, folder, input,
                                                options, expected, slow_reference, file_options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Job, spec, variant, time_limit_s, sampling_s,
                                                memory_limit, device, contender, is_profiled,
                                                measures_bandwidth, is_self_test)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobResult, status, reason, outcome, round, gpu,
                                                machine, profile, profiling_s, inputs_passed)
// NOLINTEND(misc-const-correctness)

std::string to_json_text(const Job& job) { return dumped(job); }

Job job_from_json(std::string_view text) { return nlohmann::json::parse(text).get<Job>(); }

std::string to_json_text(const JobResult& result) { return dumped(result); }

std::optional<JobResult> job_result_from_json(std::string_view text) {
  try {
    auto result = nlohmann::json::parse(text).get<JobResult>();
    if (result.status == Status::ok && !result.round.is_measured() && !result.profile.bandwidth &&
        result.inputs_passed == 0)
      return std::nullopt;
    return result;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace puzzlebench::bench
