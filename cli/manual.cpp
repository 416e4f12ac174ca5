// The man page, the shell completion and the manual's tables of options, which are all made from
// the commands and their rows.
#include <string>

#include <fmt/format.h>

#include "bench/common/build_info.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace puzzlebench::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // A leading dot would be a request.
  for (const char mark : text) {
    if (mark == '-' || mark == '\\') escaped += '\\';
    escaped += mark == '\\' ? 'e' : mark;
  }
  return escaped;
}

std::string manual_sections(const Outline& command, const std::string& words) {
  std::string text = fmt::format(".SS {}\n{}.\n", roff(words), roff(command.help));
  for (const Outline::Flag& flag : command.flags)
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(flag.name), roff(flag.placeholder),
                        roff(flag.help));
  for (const Outline& inner : command.commands)
    text += manual_sections(inner, words + ' ' + inner.name);
  return text;
}

std::string manual_of(const Outline& program) {
  std::string sections;
  for (const Outline& command : program.commands)
    sections += manual_sections(command, command.name);
  return fmt::format(R"(.TH PUZZLEBENCH 1 "" "puzzlebench {}"
.SH NAME
puzzlebench \- benchmark parallel puzzle solvers, and check every answer
.SH SYNOPSIS
.B puzzlebench
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
.B puzzlebench run
measures a suite of cases and writes CSV and HTML reports.
Each game also has commands of its own, which read FILE or standard input.
Every command takes \fB\-\-help\fR.
.SH COMMANDS
{}.SH ENVIRONMENT
.TP
.B PUZZLEBENCH_DATA
The folder of public data sets, by default ~/.local/share/puzzlebench.
.TP
.B PUZZLEBENCH_CACHE
The folder of computed tables, by default ~/.cache/puzzlebench.
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
0 if answered; 1 for a wrong answer, a crashed case or a failed check; 2 for bad usage or input;
3 if a limit stopped the work or the back end is unavailable.
.SH SEE ALSO
.B puzzlebench\-mpi
runs \fBbrainvita enumerate\fR under mpirun, with the same flags.
The manual is in share/doc/puzzlebench, under the prefix of the installation.
)",
                     bench::build_info::version, sections);
}

/// Entries of a Bash array that give, for each command, the words that may follow it.
std::string completion_entries(const Outline& command, const std::string& words) {
  std::string next = "--help";
  std::string entries;
  for (const Outline::Flag& flag : command.flags) {
    if (flag.name.starts_with('-')) next += ' ' + flag.name;
  }
  for (const Outline& inner : command.commands) {
    next += ' ' + inner.name;
    entries += completion_entries(inner, words + ' ' + inner.name);
  }
  return fmt::format("    ['{}']='{}'\n{}", words, next, entries);
}

std::string completion_of(const Outline& program) {
  return fmt::format(
      R"sh(# Bash completion for puzzlebench: its commands and flags, and otherwise file names.
_puzzlebench() {{
  local -A next=(
{}  )
  local command=puzzlebench word current=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ -n ${{next["$command $word"]-}} ]] && command+=" $word"
  done
  COMPREPLY=()
  for word in ${{next[$command]}}; do
    [[ $word == "$current"* && ($word != -* || $current == -*) ]] && COMPREPLY+=("$word")
  done
  return 0
}}
complete -o default -F _puzzlebench puzzlebench
)sh",
      completion_entries(program, program.name));
}

/// An option with one meaning, which several of a game's workloads may share.
struct OptionLine {
  std::string option;
  std::string meaning;
  std::vector<std::string> commands;
  std::vector<std::string> workloads;  ///< Those whose cases take it.
};

OptionLine line_of(const bench::Option& row) {
  const bool is_bounded = row.type == bench::Option::Type::count && row.most < INT64_MAX;
  const auto pieces = split(row.placeholder, '|');
  return {
      std::string(trim(row.flag() + ' ' + join({pieces.begin(), pieces.end()}, "\\|"))),
      row.description() + (is_bounded ? fmt::format(". From {} to {}", row.least, row.most) : ""),
      {},
      {}};
}

void add_lines(const bench::Synopsis& synopsis, const bench::Options& left_out,
               std::vector<OptionLine>& lines) {
  for (const bench::Option& row : synopsis.all_options()) {
    const auto is_alike = [&](const bench::Option& other) {
      return other.name == row.name && other.description() == row.description();
    };
    if (row.help.empty() || std::ranges::any_of(left_out, is_alike)) continue;
    const OptionLine fresh = line_of(row);
    auto line = std::ranges::find_if(lines, [&](const OptionLine& other) {
      return other.option == fresh.option && other.meaning == fresh.meaning;
    });
    if (line == lines.end()) line = lines.insert(line, fresh);
    if ((row.uses & use::solve) != 0) line->commands.push_back(synopsis.name);
    if ((row.uses & use::verify) != 0 && !synopsis.verify_help.empty())
      line->commands.emplace_back("verify");
    if ((row.uses & use::generate) != 0 && !synopsis.generate_help.empty())
      line->commands.emplace_back("generate");
    if ((row.uses & use::suite) != 0) line->workloads.push_back(synopsis.name);
  }
}

std::string table_of_options(std::string_view title, const std::vector<bench::Synopsis>& synopses,
                             const bench::Options& left_out) {
  std::vector<OptionLine> lines;
  for (const bench::Synopsis& synopsis : synopses) add_lines(synopsis, left_out, lines);
  std::string table =
      fmt::format("\n## {}\n\n| Option | Taken by | Meaning |\n| --- | --- | --- |\n", title);
  for (const OptionLine& line : lines) {
    std::vector<std::string> takers = line.commands;
    if (line.workloads.size() == synopses.size()) {
      takers.emplace_back("cases");
    } else if (!line.workloads.empty()) {
      takers.push_back(join(line.workloads, " and ") + " cases");
    }
    if (!takers.empty())
      table += fmt::format("| `{}` | {} | {} |\n", line.option, join(takers), line.meaning);
  }
  return table;
}

}  // namespace

void add_manual(const Command& program, const bench::Games& games) {
  const auto add_printer = [&](const char* name, const std::function<std::string()>& text) {
    program.add(name, "", {}, [text](const Arguments& /*flags*/) {
      print(text());
      return ExitCode::answered;
    });
  };
  add_printer("print-manual", [program] { return manual_of(program.outline()); });
  add_printer("print-completion", [program] { return completion_of(program.outline()); });
  add_printer("print-options", [&games] {
    std::string page =
        "# Options of the games\n\nA suite's case gives an option without its dashes, as in "
        "`options = { size = \"4x4\" }`.\n"
        "Every game has the common options, unless its own table gives one another meaning. "
        "Among those,\n`solve` stands for each workload's command. A command that no case can run, "
        "such as `brainvita hint`,\nlists its options under `--help`. `puzzlebench print-options` "
        "makes this page.\n";
    bench::Synopsis common;
    common.verify_help = common.generate_help = "Any workload may have this command";
    page += table_of_options("Common options", {common}, {});
    for (const bench::Game& game : games) {
      std::vector<bench::Synopsis> synopses;
      synopses.reserve(game.workloads.size());
      for (const bench::Workload& workload : game.workloads) synopses.push_back(*workload.synopsis);
      page += table_of_options(game.name, synopses, common.all_options());
    }
    return page;
  });
}

}  // namespace puzzlebench::cli
