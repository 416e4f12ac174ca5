#include <algorithm>

#include <unistd.h>

#include "bench/report/html.hpp"
#include "bench/report/markdown.hpp"
#include "bench/report/read_run.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cpu/common/files.hpp"

namespace puzzlebench::cli {
namespace {

enum class Markup : std::uint8_t { html, markdown };

/// Each run goes by the shortest ending of its path that tells it from the others.
std::vector<bench::NamedRun> read_named_runs(const std::vector<std::string>& folders) {
  std::vector<std::string> paths;
  for (const std::string& folder : folders) {
    const std::string path = std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
    if (std::ranges::count(paths, path) > 0)
      throw InputError("the run " + quote(folder) + " is named twice");
    paths.push_back(path);
  }
  std::vector<bench::NamedRun> runs;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    std::size_t slash = paths[i].rfind('/');
    const auto ends_alike = [&](const std::string& other) {
      return other.ends_with(paths[i].substr(slash));
    };
    while (slash > 0 && std::ranges::count_if(paths, ends_alike) > 1)
      slash = paths[i].rfind('/', slash - 1);
    runs.push_back({paths[i].substr(slash + 1), bench::read_run(folders[i])});
  }
  return runs;
}

ExitCode write_report(const Arguments& flags) {
  constexpr Names<Markup, 2> markup_names{"format", {"html", "markdown"}};
  const auto file = flags.text("out");
  const bool is_markdown = flags.has("format")
                               ? flags.choice("format", markup_names) == Markup::markdown
                               : file.value_or("").ends_with(".md");
  if (!flags.has("DIR")) throw InputError("give the folder of at least one run");
  if (!is_markdown && !file && isatty(STDOUT_FILENO) != 0)
    throw InputError("HTML is no use on a terminal; add --out FILE, or --format markdown");
  const bench::Report report = make_report(read_named_runs(flags.list("DIR")));
  const std::string text = is_markdown ? to_markdown(report) : to_html(report);
  if (const std::string out = file.value_or("-"); out == "-") {
    print(text);
  } else {
    std::error_code ignored;
    if (const auto status = std::filesystem::status(out, ignored);
        exists(status) && !is_regular_file(status))
      throw InputError("--out must name a plain file, and " + quote(out) + " is none");
    replace_file(std::filesystem::weakly_canonical(out), text);
  }
  return ExitCode::answered;
}

}  // namespace

void add_report(const Command& program) {
  program.add("report", "Merge runs into one report",
              {option::list("DIR", "", "The runs' folders, from any machines"),
               option::choice("format", {"html", "markdown"}, "The output"),
               option::text("out", "FILE", "Where to write it (default: standard output)")},
              write_report);
}

}  // namespace puzzlebench::cli
