#include "cpu/brainvita/store/database.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <sqlite3.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

Database::Values row_of(sqlite3_stmt* statement) {
  Database::Values row;
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    if (sqlite3_column_type(statement, i) == SQLITE_INTEGER) {
      row.emplace_back(sqlite3_column_int64(statement, i));
    } else {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, i));
      row.emplace_back(text != nullptr ? text : "");
    }
  }
  return row;
}

}  // namespace

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

Database::Database(const std::filesystem::path& path, bool may_create)
    : name_(printable(path.string())) {
  constexpr int patience_ms = 60'000;
  sqlite3* connection = nullptr;
  // Even a reader asks to write, so that it can roll back what a killed writer left. SQLite falls
  // back to reading where it may not. An absolute path cannot be taken for a `file:` URI.
  const int code =
      sqlite3_open_v2(absolute(path).c_str(), &connection,
                      SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0), nullptr);
  connection_.reset(connection);
  check(code);
  sqlite3_busy_timeout(connection, patience_ms);
}

void Database::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  const std::string cause = printable(sqlite3_errmsg(connection_.get()));
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
    throw InputError(fmt::format("{} is damaged, or is no store's database: {}", name_, cause));
  throw std::runtime_error(fmt::format("cannot use {}: {}", name_, cause));
}

std::vector<Database::Values> Database::run(const std::string& sql, const Values& values) const {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement,
                                                                         sqlite3_finalize);
  int place = 0;
  for (const Value& value : values) {
    const std::string* text = std::get_if<std::string>(&value);
    check(text != nullptr ? sqlite3_bind_text(statement, ++place, text->c_str(), -1, nullptr)
                          : sqlite3_bind_int64(statement, ++place, std::get<std::int64_t>(value)));
  }
  std::vector<Values> rows;
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) rows.push_back(row_of(statement));
  check(code);
  return rows;
}

void Database::transaction(const std::function<void()>& work) const {
  run("BEGIN");
  try {
    work();
    run("COMMIT");
  } catch (...) {
    // After a full disk SQLite may have rolled back already, and then this fails harmlessly.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace puzzlebench::brainvita::detail
