#include "bench/report/history.hpp"

#include "bench/render/html.hpp"
#include "bench/render/markdown.hpp"
#include "cli/commands.hpp"
#include "cli/compare.hpp"
#include "cli/documents.hpp"
#include "cli/output.hpp"

namespace puzzlebench::cli {
namespace {

std::vector<std::string> history_formats() { return {"csv", "json", "html", "markdown"}; }

ExitCode write_history(const Arguments& flags) {
  const std::string format = format_for(flags, history_formats());
  const std::vector<bench::NamedRun> runs = read_named_runs(flags.list("DIR"));
  const bench::History history = follow_rows(runs, threshold_in(flags));
  if (format == "html" || format == "markdown") {
    const bench::Report report = report_of(history);
    write_document(flags, format == "html" ? to_html(report) : to_markdown(report));
    return ExitCode::answered;
  }
  const bench::DataTable table = history_table(history);
  write_document(flags, format == "csv" ? to_csv(table) : to_json_lines(table));
  for (const std::string& note : history.notes) print_message(printable(note));
  return ExitCode::answered;
}

}  // namespace

void add_history(const Command& program) {
  program.add("history", "Follow each row across runs, and mark where it changed",
              {option::list("DIR", "", "The runs' folders, in any order"), threshold_option(),
               option::choice("format", history_formats(), "The output"),
               option::text("out", "FILE", "Where to write it (default: standard output)")},
              write_history);
}

}  // namespace puzzlebench::cli
