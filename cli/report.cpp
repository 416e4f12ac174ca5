#include "bench/report/report.hpp"

#include <filesystem>

#include "bench/render/html.hpp"
#include "bench/render/markdown.hpp"
#include "bench/render/svg.hpp"
#include "cli/commands.hpp"
#include "cli/documents.hpp"
#include "cli/output.hpp"
#include "cpu/system/files.hpp"

namespace puzzlebench::cli {
namespace {

std::vector<std::string> report_formats() { return {"html", "markdown", "svg"}; }

/// Prints the path of each file that it writes.
void write_charts(const bench::Report& report, const std::filesystem::path& folder) {
  std::error_code error;
  if (folder == "-" ||
      (to_lower(folder.extension().string()) == ".svg" && !is_directory(folder, error)))
    throw InputError("each chart gets a file of its own, so give a folder: --format svg --out DIR");
  const std::vector<bench::SvgFile> charts = to_svg_files(report);
  if (charts.empty()) throw InputError("the runs have nothing to draw");
  if (create_directories(folder, error); error)
    throw InputError("cannot make the folder " + quote(folder.string()) + ": " + error.message());
  for (const auto& [name, text] : charts) {
    replace_file(folder / name, text, Durable::no);
    print(printable((folder / name).string()) + '\n');
  }
}

ExitCode write_report(const Arguments& flags) {
  const std::string format = format_for(flags, report_formats());
  const bench::Report report = make_report(read_named_runs(flags.list("DIR")));
  if (format == "svg") {
    write_charts(report, flags.text("out").value_or("-"));
  } else {
    write_document(flags, format == "markdown" ? to_markdown(report) : to_html(report));
  }
  return ExitCode::answered;
}

}  // namespace

void add_report(const Command& program) {
  program.add(
      "report", "Merge runs into one report",
      {option::list("DIR", "", "The runs' folders, from any machines"),
       option::choice("format", report_formats(), "The output"),
       option::text("out", "PATH", "The file, or for svg the folder (default: standard output)")},
      write_report);
}

}  // namespace puzzlebench::cli
