#include "cli/verdicts.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace puzzlebench::cli {

void VerifyFlags::add_to(const Command& command) {
  command.option("ANSWER", "", answer, "As text or JSON (default: standard input)");
  add_format_option(command, format);
}

std::string answer_path(const Word& file, const Word& answer) {
  if (!file)
    throw InputError("give the input's FILE, and the ANSWER as a file or on standard input");
  if (file == "-" && answer.value_or("-") == "-")
    throw InputError("only one of FILE and ANSWER can be standard input");
  return answer.value_or("-");
}

Verdicts::Verdicts(const VerifyFlags& flags, const Word& file)
    : format_(parse_format(flags.format)), answer_path_(answer_path(file, flags.answer)) {}

ExitCode Verdicts::print(std::string_view instance) const {
  std::string text;
  bench::Records records{{"right", "best", "verdict"}, {}};
  for (const Verdict& verdict : verdicts_) {
    records.rows.push_back({verdict.is_right, bench::cell_of(verdict.is_best), verdict.words});
    text += (verdicts_.size() > 1 ? fmt::format("{} {}: ", instance, records.rows.size()) : "") +
            verdict.words + '\n';
  }
  format_ == Format::text ? cli::print(text) : cli::print(records, format_);
  return std::ranges::all_of(verdicts_, &Verdict::is_right) ? ExitCode::answered : ExitCode::failed;
}

}  // namespace puzzlebench::cli
