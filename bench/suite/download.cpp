#include "bench/suite/download.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "bench/process/child_process.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/system/files.hpp"

namespace puzzlebench::bench {
namespace {

constexpr const char* github = "https://raw.githubusercontent.com";
// curl's exit statuses for an HTTP error and for a missing local file.
constexpr int refused_by_server = 22;
constexpr int no_such_file = 37;

struct ToolResult {
  int code = 0;
  std::string output;
  std::string complaint;
};

ToolResult run_tool(const Launch& launch) {
  ChildProcess tool(launch);
  while (tool.channel().size() <= ChildProcess::max_channel_bytes) {
    if (const auto exit = tool.poll(1)) {
      const std::string_view said = trim(tool.output());
      return {exit->signal != 0 ? -1 : exit->code, tool.channel(),
              said.empty() ? describe(*exit) : printable(split(said, '\n')[0])};
    }
  }
  return {-1, "", "it is far larger than any of the public files"};
}

std::string sha256_of(Launch launch) {
  launch.command = {"sha256sum"};
  const ToolResult result = run_tool(launch);
  if (result.code != 0) throw std::runtime_error("sha256sum failed: " + result.complaint);
  return result.output.substr(0, result.output.find(' '));
}

ToolResult get(const std::string& url) {
  return run_tool(
      {.command = {"curl", "--disable", "--fail", "--silent", "--show-error", "--location",
                   "--globoff", "--proto", "=http,https,file", "--proto-redir", "=http,https",
                   "--connect-timeout", "20", "--speed-time", "30", "--url", url}});
}

}  // namespace

bool is_intact(const PublicFile& file) {
  return file.is_present() &&
         sha256_of({.command = {}, .input_file = data_folder() / file.name}) == file.sha256;
}

void download(const PublicSet& set, const PublicFile& file,
              const std::optional<std::string>& mirror) {
  std::string base = mirror.value_or(github);
  while (base.ends_with('/')) base.pop_back();
  const std::string as_on_github = join({base, set.repository, file.commit, file.path}, "/");
  std::string url = mirror ? base + '/' + file.name : as_on_github;
  ToolResult result = get(url);
  if (mirror && (result.code == refused_by_server || result.code == no_such_file)) {
    if (ToolResult second = get(as_on_github); second.code != result.code) {
      result = std::move(second);
      url = as_on_github;
    }
  }
  if (result.code != 0)
    throw std::runtime_error(fmt::format("cannot fetch {}: {}", printable(url), result.complaint));
  if (const std::string found = sha256_of({.command = {}, .input = result.output});
      found != file.sha256) {
    throw std::runtime_error(
        fmt::format("{} has the wrong checksum: its SHA-256 is {}, and should be {}",
                    printable(url), found, file.sha256));
  }
  const std::filesystem::path path = data_folder() / file.name;
  create_directories(path.parent_path());
  replace_file(path, result.output);
}

}  // namespace puzzlebench::bench
