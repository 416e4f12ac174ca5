// Every reader of users' files, behind one signature, for the fuzzer and the tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace puzzlebench::test {

struct Parser {
  std::string name;
  /// What it read, as text. It may throw InputError, and nothing else.
  std::function<std::string(const std::string& bytes)> read;
  std::vector<std::string> samples;  ///< Clean files.
  bool is_text = true;
};

const std::vector<Parser>& parsers();

}  // namespace puzzlebench::test
