// What the `verify` commands share.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cpu/common/text_file.hpp"

namespace puzzlebench::cli {

struct VerifyFlags {
  Word answer;
  Word format;

  /// Call it after adding FILE.
  void add_to(const Command& command);
};

/// The ANSWER of a `verify` command. Throws InputError unless FILE is given, and is another file.
[[nodiscard]] std::string answer_path(const Word& file, const Word& answer);

struct Verdict {
  bool is_right = true;
  std::optional<bool> is_best;  ///< Unknown if that could not be shown either way.
  std::string words;
};

[[nodiscard]] inline Verdict wrong(std::string fault) {
  return {false, std::nullopt, std::move(fault)};
}

class Verdicts {
 public:
  /// Throws InputError unless `file` is given, and is not the answer's too.
  Verdicts(const VerifyFlags& flags, const Word& file);

  [[nodiscard]] TextFile read_answers(std::size_t most_bytes) const {
    return TextFile::read(answer_path_, most_bytes);
  }

  void add(Verdict verdict) { verdicts_.push_back(std::move(verdict)); }

  /// `instance` is what one of a batch is called.
  [[nodiscard]] ExitCode print(std::string_view instance) const;

 private:
  Format format_;
  std::string answer_path_;
  std::vector<Verdict> verdicts_;
};

}  // namespace puzzlebench::cli
