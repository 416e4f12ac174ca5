#include "cli/compare.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include "bench/report/read_run.hpp"
#include "bench/report/wording.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/results_table.hpp"

namespace puzzlebench::cli {
namespace {

struct CompareFlags {
  Word first;
  Word second;
  Word backends;
  Word threshold;
  Word format;
  bool check = false;
};

std::vector<bench::RowPair> choose_pairs(const CompareFlags& flags, const bench::Run& a,
                                         const bench::Run& b) {
  if (!flags.backends) {
    auto pairs = flags.second ? pair_runs(a, b) : pair_rivals(a);
    if (!pairs.empty()) return pairs;
    throw InputError(
        "give a second run, or choose two of this one's back ends with --backend A,B; it has " +
        printable(join(labels_in(a))));
  }
  std::vector<std::string> known = labels_in(a);
  std::ranges::copy(labels_in(b), std::back_inserter(known));
  const std::vector<std::string> names = split_names(*flags.backends, known);
  if (names.size() == 1 && flags.second) return pair_runs(a, b, names[0]);
  if (names.size() != 2)
    throw InputError("--backend takes two names, as in reference,cpu, or with two runs one name");
  return pair_backends(a, names[0], b, names[1]);
}

ExitCode compare_runs(const CompareFlags& flags) {
  const Format usual = isatty(STDOUT_FILENO) != 0 ? Format::text : Format::csv;
  const Format format = flags.format ? parse_format(flags.format) : usual;
  const double threshold = parse_threshold(flags.threshold);
  if (!flags.first) throw InputError("give the folders of two runs, or of one with --backend A,B");
  const bench::Run a = bench::read_run(*flags.first);
  const auto other = flags.second ? std::optional(bench::read_run(*flags.second)) : std::nullopt;
  bench::Comparison comparison =
      compare(choose_pairs(flags, a, other ? *other : a), !other, threshold);
  for (const std::string& warning : a.warnings)
    comparison.notes.push_back((other ? "A: " : "") + warning);
  for (const std::string& warning : other ? other->warnings : std::vector<std::string>())
    comparison.notes.push_back("B: " + warning);

  if (format == Format::text) {
    print(format_comparison(comparison));
  } else {
    print(comparison_table(comparison), format);
    for (const bench::ComparedPair& pair : comparison.pairs) {
      if (!pair.notes.empty())
        tell(printable(fmt::format("{}: {}", describe(pair.row()), join(pair.notes, "; "))));
    }
    for (const std::string& note : notes_on(comparison)) tell(printable(note));
  }
  return flags.check && !check_comparison(comparison) ? ExitCode::failed : ExitCode::answered;
}

}  // namespace

void add_threshold_option(const Command& command, Word& target) {
  command.option("--threshold", "PERCENT", target,
                 "A smaller difference does not count (default: 3%)");
}

double parse_threshold(const Word& word) {
  if (!word) return bench::usual_threshold;
  const bool has_sign = word->ends_with('%');
  const auto number = to_real(trim(word->substr(0, word->size() - (has_sign ? 1 : 0))));
  if (!number || *number < 0)
    throw InputError(
        fmt::format("--threshold must read like 5% or 0.05, and not {}", quote(*word)));
  return has_sign || *number >= 1 ? *number / 100 : *number;
}

bool check_comparison(const bench::Comparison& comparison) {
  bool passes = true;
  for (const bench::ComparedPair& pair : comparison.pairs) {
    if (!pair.is_broken && pair.verdict() != bench::Verdict::slower) continue;
    tell(printable(fmt::format("check failed: {}: {}", describe(pair.row()),
                               pair.is_broken ? pair.notes[0] : format_verdict(pair))));
    passes = false;
  }
  if (passes && std::ranges::none_of(comparison.pairs, [](const bench::ComparedPair& pair) {
        return pair.ratio.has_value();
      })) {
    tell("check failed: no row could be compared");
    return false;
  }
  return passes;
}

void add_compare(const Command& program) {
  const Command command =
      program.subcommand("compare", "Say whether B is faster than A, case by case");
  const auto flags = std::make_shared<CompareFlags>();
  command.option("DIR_A", "", flags->first, "The baseline's run");
  command.option("DIR_B", "", flags->second, "The other run (default: compare within DIR_A)");
  command.option("--backend", "A,B", flags->backends, "The two back ends or contenders to compare");
  add_threshold_option(command, flags->threshold);
  command.option("--format", "NAME", flags->format,
                 "text (default on a terminal), csv (elsewhere) or json");
  command.flag("--check", flags->check, "Exit 1 if B is slower or wrong in any case");
  command.on_run([flags] { return compare_runs(*flags); });
}

}  // namespace puzzlebench::cli
