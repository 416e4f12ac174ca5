#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/text/text_file.hpp"

namespace puzzlebench {

/// A CSV file as this project writes it, or as a spreadsheet has saved it again: with commas,
/// semicolons or tabs, decimal commas, other quoting and letter case, columns moved, and titles,
/// comments and empty rows added.
class CsvTable {
 public:
  /// One row. Its functions throw InputError, naming the line and the column.
  class Record {
   public:
    Record(const CsvTable& table, int line, std::vector<std::string> fields)
        : table_(&table), line_(line), fields_(std::move(fields)) {}

    /// Empty if there is no such column. One leading apostrophe is dropped.
    [[nodiscard]] std::string text(const std::string& column) const;
    /// Nothing if the cell is empty.
    [[nodiscard]] std::optional<double> real(const std::string& column) const;
    [[nodiscard]] std::optional<std::uint64_t> count(const std::string& column) const;

    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] InputError error(std::string_view cause) const {
      return table_->file_.error(line_, cause);
    }

   private:
    const CsvTable* table_;
    int line_;
    std::vector<std::string> fields_;
  };

  /// The header is the first line that names every one of `needed`. `file` must outlive the table.
  /// Throws InputError.
  CsvTable(const TextFile& file, const std::vector<std::string>& needed);
  CsvTable(const CsvTable&) = delete;
  CsvTable(CsvTable&&) = delete;
  CsvTable& operator=(const CsvTable&) = delete;
  CsvTable& operator=(CsvTable&&) = delete;
  ~CsvTable() = default;

  /// Whether a line near the top of `file` names those columns.
  [[nodiscard]] static bool has_header(const TextFile& file,
                                       const std::vector<std::string>& needed);

  [[nodiscard]] const std::vector<Record>& records() const { return records_; }

 private:
  const TextFile& file_;
  char separator_ = ',';
  std::map<std::string, std::size_t> columns_;
  std::vector<Record> records_;
};

}  // namespace puzzlebench
