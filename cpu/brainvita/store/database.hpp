#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;  // NOLINT(readability-identifier-naming)

namespace puzzlebench::brainvita::detail {

/// An SQLite file. A file that is damaged or is no database throws InputError, and any other fault
/// std::runtime_error. It waits for another process's transaction to end.
class Database {
 public:
  using Value = std::variant<std::int64_t, std::string>;
  using Values = std::vector<Value>;

  Database(const std::filesystem::path& path, bool may_create);

  /// Runs one statement, with `values` for its question marks, and returns its rows.
  // NOLINTNEXTLINE(*-use-nodiscard)
  std::vector<Values> run(const std::string& sql, const Values& values = {}) const;

  /// All of `work` takes effect, or none, and all that it reads is of one moment.
  void transaction(const std::function<void()>& work) const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
  };

  void check(int code) const;

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
};

}  // namespace puzzlebench::brainvita::detail
