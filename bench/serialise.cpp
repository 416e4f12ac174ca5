// The member names below are the keys of run.json and of the workers' messages. A new one needs a
// default. Any other change needs a new `run_schema` and a migration in `run_from_json`.
#include "bench/serialise.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cpu/common/errors.hpp"
#include "cpu/common/json.hpp"
#include "cpu/common/strings.hpp"

using nlohmann::json;

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<Value>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
  }
};

/// A path need not be UTF-8, so it goes as bytes.
template <>
struct nlohmann::adl_serializer<std::filesystem::path> {
  static void to_json(json& out, const std::filesystem::path& path) {
    out = std::vector<char>(path.native().begin(), path.native().end());
  }
  static void from_json(const json& in, std::filesystem::path& path) {
    const auto bytes = in.get<std::vector<char>>();
    path = std::string(bytes.begin(), bytes.end());
  }
};

namespace puzzlebench::bench::detail {

template <const auto& names, class Enum>
struct ByName {
  static void to_json(json& out, Enum value) { out = names[value]; }
  static void from_json(const json& in, Enum& value) { value = names.parse(in.get<std::string>()); }
};

}  // namespace puzzlebench::bench::detail

namespace pb = puzzlebench;

template <>
struct nlohmann::adl_serializer<pb::Backend>
    : pb::bench::detail::ByName<pb::backend_names, pb::Backend> {};
template <>
struct nlohmann::adl_serializer<pb::bench::Dataset>
    : pb::bench::detail::ByName<pb::bench::dataset_names, pb::bench::Dataset> {};
template <>
struct nlohmann::adl_serializer<pb::bench::Status>
    : pb::bench::detail::ByName<pb::bench::status_names, pb::bench::Status> {};
template <>
struct nlohmann::adl_serializer<pb::bench::Timed>
    : pb::bench::detail::ByName<pb::bench::timed_names, pb::bench::Timed> {};
template <>
struct nlohmann::adl_serializer<pb::bench::VerifiedBy>
    : pb::bench::detail::ByName<pb::bench::verified_by_names, pb::bench::VerifiedBy> {};

template <>
struct nlohmann::adl_serializer<pb::InstructionSet>
    : pb::bench::detail::ByName<pb::instruction_set_names, pb::InstructionSet> {};

namespace puzzlebench::device {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gpu, model, driver, memory_bytes)
}

namespace puzzlebench::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Contender, name, command, folder, takes_turns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, cpu_model, cores, mhz, memory_bytes, instruction_set,
                                   system, version, commit, compiler, build_type, flags, started_at)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, time_limit_s, budget_s, memory_limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Published, source, value)

/// A case may have very many, so each is a list with no keys.
// NOLINTNEXTLINE(misc-use-internal-linkage): the library finds it by its argument's namespace.
void to_json(json& out, const Instance& instance) {
  out = json::array(
      {instance.answer, instance.expected, instance.work, instance.seconds, instance.published});
}

// NOLINTNEXTLINE(misc-use-internal-linkage)
void from_json(const json& in, Instance& instance) {
  if (in.at(2).is_number_float()) throw InputError("an instance's work must be a whole number");
  instance = {in.at(0).get<std::string>(), in.at(1).get<std::string>(),
              in.at(2).get<std::optional<std::uint64_t>>(), in.at(3).get<std::optional<double>>(),
              in.at(4).get<std::vector<Published>>()};
}

// NOLINTBEGIN(misc-const-correctness): the macro's own variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Case, name, game, workload, dataset, folder, input,
                                                options, expected, slow_reference)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Variant, backend, algorithm, threads, timing,
                                                contender, is_other_build, instruction_set, setting,
                                                device, tuning)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Profile, bytes_moved, working_set_bytes, bandwidth,
                                                cache_bytes, instructions, cycles, cache_misses,
                                                energy_j, throttled, not_measured, gpu_clock_hz,
                                                gpu_power_limit_w, gpu_temperature_c, gpu_shared,
                                                launches, host_waits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Job, spec, variant, time_limit_s, sampling_s,
                                                memory_limit, device, contender, is_profiled,
                                                measures_bandwidth, is_self_test)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Outcome, answer, digest, verified_by, algorithm,
                                                work, score, uses_its_time, instances, tables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Sample, calls, wall_s, cpu_s, transfer_s, kernel_s,
                                                score, allocation_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Round, setup_s, peak_rss_bytes, samples, context_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(JobResult, status, reason, outcome, round, gpu,
                                                machine, profile, profiling_s, inputs_passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Selection, suite, filter, backends, threads,
                                                algorithm, devices, timing, against, contender_file,
                                                contenders, sweeps, instruction_sets, exclude)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Row, case_name, case_digest, game, dataset,
                                                work_unit, target_s, target_source, note, variant,
                                                status, reason, outcome, rounds, machine, problem,
                                                gpu, input_digest, series, size, workload, profile,
                                                is_postponed)
// NOLINTEND(misc-const-correctness)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, suite_name, selection, limits, machine, warnings, rows,
                                   complete)

namespace {

std::string text_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// The library would cast a fraction to a whole number unchecked, which is undefined if it is too
/// large.
void check_whole_numbers(const json& value, const std::string& key = "") {
  if (value.is_number_float() && !key.ends_with("_s") && key != "score" && key != "size" &&
      key != "mhz")
    throw InputError(key + " must be a whole number within 64 bits");
  if (!value.is_structured() || key == "profile" || key == "instances") return;
  for (const auto& item : value.items())
    check_whole_numbers(item.value(), value.is_object() ? item.key() : key);
}

bool is_measured(const Round& round) {
  return !round.samples.empty() &&
         std::ranges::all_of(round.samples, [](const Sample& sample) { return sample.wall_s > 0; });
}

bool has_timings_if_ok(const Row& row) {
  return (row.status == Status::ok) != row.rounds.empty() &&
         std::ranges::all_of(row.rounds, is_measured);
}

}  // namespace

std::string to_json_text(const Job& job) { return text_of(job); }

Job job_from_json(std::string_view text) { return json::parse(text).get<Job>(); }

std::string to_json_text(const JobResult& result) { return text_of(result); }

std::optional<JobResult> job_result_from_json(std::string_view text) {
  try {
    auto result = json::parse(text).get<JobResult>();
    if (result.status == Status::ok && !is_measured(result.round) && !result.profile.bandwidth &&
        result.inputs_passed == 0)
      return std::nullopt;
    return result;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string to_json_text(const Run& run) {
  json stored = run;
  stored["schema"] = run_schema;
  return text_of(stored) + '\n';
}

Run run_from_json(const TextFile& file) {
  const auto damaged = [&](std::string_view cause) {
    return file.error(fmt::format("damaged: {}", printable(cause)));
  };
  int schema = 0;
  try {
    const json stored = parse_json(file.uncommented());
    check_whole_numbers(stored);
    schema = stored.at("schema").get<int>();
    if (schema == run_schema) {
      auto run = stored.get<Run>();
      // Release 0.1 stored one GPU.
      if (const json& selection = stored.at("selection"); selection.contains("device"))
        run.selection.devices = {selection.at("device").get<int>()};
      if (run.selection.devices.empty()) throw InputError("the run names no GPU");
      if (!std::ranges::all_of(run.rows, has_timings_if_ok))
        throw InputError("a row's samples do not fit its status");
      return run;
    }
  } catch (const std::exception& error) {
    throw damaged(error.what());
  }
  throw file.error(why_unreadable(schema));
}

}  // namespace puzzlebench::bench
