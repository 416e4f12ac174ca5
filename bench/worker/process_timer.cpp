#include "bench/worker/process_timer.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include <fmt/format.h>

#include "bench/meters/meters.hpp"
#include "bench/process/child_process.hpp"
#include "bench/process/offspring.hpp"
#include "bench/worker/pacing.hpp"
#include "bench/worker/supervisor.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"
#include "cpu/system/files.hpp"
#include "cpu/system/interrupt.hpp"

namespace puzzlebench::bench {
namespace {

constexpr double between_checks_s = 0.02;
/// A helper may still be on its way out when its parent exits.
constexpr double time_for_children_to_end_s = 0.2;

void replace_all(std::string& text, const std::string& key, const std::string& value) {
  const std::string mark = '{' + key + '}';
  for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
    text.replace(at, mark.size(), value);
}

Launch launch_contender(const Contender& contender, const Case& spec, const Synopsis& synopsis,
                        const Question& question, const std::filesystem::path& input) {
  Launch launch{.command = contender.command, .input_file = input, .folder = contender.folder};
  for (std::string& word : launch.command) {
    for (const auto& [key, values] : spec.options_with_paths()) {
      if (key != "input") replace_all(word, key, join(values, ","));
    }
    if (word.find("{input}") != std::string::npos) launch.input_file.reset();
    replace_all(word, "input", input);
  }
  if (!contender.takes_turns) return launch;
  // The game's own command referees it.
  for (std::string& word : launch.command) word.insert(0, "--" + synopsis.referee_option + '=');
  launch.command.insert(launch.command.begin(), question.arguments.begin(),
                        question.arguments.end());
  launch.command.insert(launch.command.begin(), this_program);
  launch.input_file = input;
  return launch;
}

Launch launch_built_in(const Job& job, const Question& question,
                       const std::filesystem::path& input) {
  const Variant& variant = job.variant;
  Launch launch{.command = {this_program}, .input_file = input};
  std::ranges::copy(question.arguments, std::back_inserter(launch.command));
  launch.command.insert(
      launch.command.end(),
      {"--backend=" + variant.added_backend.value_or(backend_names[variant.backend]),
       "--algorithm=" + variant.algorithm, fmt::format("--threads={}", variant.threads),
       fmt::format("--device={}", job.device), fmt::format("--{}", for_harness_flag), "-"});
  if (variant.instruction_set)
    launch.command.push_back("--instruction-set=" +
                             instruction_set_names[*variant.instruction_set]);
  if (job.memory_limit != UINT64_MAX)
    launch.command.push_back(fmt::format("--memory-limit={}", job.memory_limit));
  return launch;
}

class ProcessTimer {
 public:
  ProcessTimer(const Job& job, const Workload& workload) : job_(job) {
    // The processes start the GPU for themselves. This is to name it in the row.
    if (job.variant.backend == Backend::cuda) gpu_ = Device(Backend::cuda, job.device).gpu();
    if (const AddedBackend* added = workload.backend_for(job.variant);
        added != nullptr && added->start_gpu)
      gpu_ = added->start_gpu(job.device);
    meters_.watch(gpu_);
    const auto start = Clock::now();
    if (!job.contender) fill_caches(workload);
    batch_ = workload.load(job.spec, job.variant);
    if (!job.variant.is_built_in()) batch_->allow_proofs(job.time_limit_s, job.memory_limit);
    dialogue_ = batch_->dialogue(job.spec);
    const bool is_as_given = dialogue_.is_as_given;
    for (std::size_t i = 0; i < dialogue_.questions.size(); ++i) {
      Question& question = dialogue_.questions[i];
      const auto input = is_as_given ? job.spec.input_files().at(i)
                                     : inputs_.path() / fmt::format("{}.txt", i + 1);
      if (!is_as_given) replace_file(input, question.input, Durable::no);
      std::string().swap(question.input);
      launches_.push_back(job.contender ? launch_contender(*job.contender, job.spec,
                                                           *workload.synopsis, question, input)
                                        : launch_built_in(job, question, input));
    }
    round_.setup_s = seconds_since(start);
    pulse_.beat();
  }
  ProcessTimer(const ProcessTimer&) = delete;
  ProcessTimer(ProcessTimer&&) = delete;
  ProcessTimer& operator=(const ProcessTimer&) = delete;
  ProcessTimer& operator=(ProcessTimer&&) = delete;
  ~ProcessTimer() { end_offspring(); }

  JobResult run() {
    const Sample first = take_sample(job_.is_profiled);
    JobResult result;
    if (job_.sampling_s == 0 || first.wall_s >= needs_no_warm_up_s) {
      round_.samples.push_back(first);
    } else {
      auto start = Clock::now();
      if (first.wall_s < meters_.least_window_s()) {
        meters_.repeat([&] {
          Sample untimed;
          for (const Launch& launch : launches_) run_once(launch, untimed);
          return 1;
        });
        result.profiling_s = seconds_since(start);
      }
      for (start = Clock::now(); round_.samples.empty() || seconds_since(start) < job_.sampling_s;)
        round_.samples.push_back(take_sample());
    }
    result.outcome = answer_.value_or(Outcome());
    result.round = round_;
    result.gpu = gpu_;
    result.profile = meters_.finish();
    if (job_.is_profiled)
      result.profile.explain("bytes_moved", "a whole process does not report its traffic");
    return result;
  }

 private:
  /// Tables that are kept on disk are set-up, as they are for a call.
  void fill_caches(const Workload& workload) {
    Control control;
    control.memory_limit = job_.memory_limit;
    control.on_progress = [this](double /*fraction*/) { pulse_.show_progress(); };
    with_threads(job_.variant.threads,
                 [&] { workload.load(job_.spec, job_.variant)->set_up(control); });
  }

  /// Asks every question once. Their times add up to one call's.
  Sample take_sample(bool is_metered = false) {
    Sample sample{.calls = 1};
    std::vector<std::string> printed;
    std::vector<double> seconds;
    if (is_metered) meters_.start();
    for (const Launch& launch : launches_) {
      const double before = sample.wall_s;
      printed.push_back(run_once(launch, sample));
      seconds.push_back(sample.wall_s - before);
    }
    if (is_metered) meters_.stop(1);
    meters_.look_at_gpu();
    Outcome outcome = outcome_of(printed);
    // A process that is given several problems does not say how long each took.
    if (outcome.instances.size() == seconds.size()) {
      for (std::size_t i = 0; i < seconds.size(); ++i) outcome.instances[i].seconds = seconds[i];
    }
    sample.score = outcome.score;
    accept(std::move(outcome), answer_);
    return sample;
  }

  [[nodiscard]] Outcome outcome_of(const std::vector<std::string>& printed) const {
    try {
      std::vector<TextFile> outputs;
      outputs.reserve(printed.size());
      for (const std::string& text : printed) outputs.emplace_back("its output", text);
      return dialogue_.check(outputs);
    } catch (const InputError& error) {
      throw JobFailure(Status::wrong, error.what());
    }
  }

  std::string run_once(const Launch& launch, Sample& sample) {
    std::string printed;
    {
      ChildProcess child(launch);
      const ChildProcess::Exit exit = await(child, job_.time_limit_s - sample.wall_s);
      note_memory(exit.peak_rss_bytes.value_or(0));
      if (!exit.is_clean())
        throw JobFailure(status_after(exit), describe(exit) + child.last_words());
      check_none_is_left();
      sample.wall_s += exit.wall_s;
      sample.cpu_s += exit.cpu_s;
      printed = child.channel();
    }
    end_offspring();
    return printed;
  }

  ChildProcess::Exit await(ChildProcess& child, double seconds) {
    for (auto last_check = Clock::now();;) {
      const auto exit = child.poll(between_checks_s);
      if (was_interrupted()) throw JobFailure(Status::failed, "the worker was told to stop");
      if (child.channel().size() > ChildProcess::max_channel_bytes) {
        throw JobFailure(Status::failed,
                         fmt::format("printed more than the limit of {} of output",
                                     format_bytes(ChildProcess::max_channel_bytes)));
      }
      if (child.seconds_running() > seconds)
        throw JobFailure(Status::timeout, fmt::format("took over the time limit of {}",
                                                      format_seconds(job_.time_limit_s)));
      if (const auto allowed = batch_->seconds_allowed(); allowed && !job_.variant.is_built_in())
        check_search_time(exit ? exit->wall_s : child.seconds_running(),
                          *allowed / static_cast<double>(launches_.size()));
      pulse_.beat();
      if (exit) return *exit;
      if (seconds_since(last_check) < between_checks_s) continue;
      const auto start = Clock::now();
      note_memory(memory_of(offspring()));
      // Looking must take no noticeable share of a core.
      constexpr int rest_for_each_look = 50;
      last_check = start + (rest_for_each_look * (Clock::now() - start));
    }
  }

  void note_memory(std::uint64_t bytes) {
    round_.peak_rss_bytes = std::max(round_.peak_rss_bytes, bytes);
    if (bytes <= job_.memory_limit || is_device(job_.variant.backend)) return;
    throw JobFailure(Status::out_of_memory,
                     fmt::format("held {} of memory, and the limit is {}",
                                 format_bytes(static_cast<double>(bytes)),
                                 format_bytes(static_cast<double>(job_.memory_limit))));
  }

  [[nodiscard]] Status status_after(const ChildProcess::Exit& exit) const {
    if (exit.signal != 0) return Status::crashed;
    if (job_.contender) return Status::failed;
    if (exit.code == exit_if_unavailable) return Status::skipped;
    // It was given no time limit.
    return exit.code == exit_on_a_limit ? Status::out_of_memory : Status::failed;
  }

  /// Work that goes on after the exit would be off the clock.
  static void check_none_is_left() {
    const auto start = Clock::now();
    for (std::size_t left = offspring().size(); left > 0; left = offspring().size()) {
      if (seconds_since(start) < time_for_children_to_end_s) continue;
      throw JobFailure(Status::failed, fmt::format("left {} child process{} running, now killed",
                                                   left, left == 1 ? "" : "es"));
    }
  }

  const Job& job_;
  Meters meters_{Counted::programs, job_.is_profiled};
  TemporaryFolder inputs_;
  std::unique_ptr<Batch> batch_;
  Dialogue dialogue_;
  std::vector<Launch> launches_;
  Round round_;
  std::optional<device::Gpu> gpu_;
  std::optional<Outcome> answer_;
  Pulse pulse_;
};

}  // namespace

JobResult time_processes(const Job& job, const Workload& workload) {
  if (!workload.synopsis->reads_answers)
    throw UnavailableError(fmt::format("{} {} has no text form, so no outside program can play it",
                                       workload.game, workload.name()));
  adopt_orphans();
  catch_interrupts();
  static_cast<void>(
      std::signal(SIGPIPE, [](int) {}));  // With the runner gone, there is still tidying to do.
  return ProcessTimer(job, workload).run();
}

}  // namespace puzzlebench::bench
