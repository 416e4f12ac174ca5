// One column of a run's CSV files: how it is written, and how it is read back.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "bench/render/table.hpp"
#include "bench/results/figures.hpp"
#include "cpu/text/csv.hpp"

namespace puzzlebench::bench::column {

/// What is known around the item that a line is written of.
struct Place {
  const Run& run;
  const Row& row;
  std::optional<Figures> figures = std::nullopt;  ///< Only in summary.csv, if the row has a timing.
  std::size_t round = 0;                          ///< This and the next count from 1.
  std::size_t number = 0;
};

/// One cell of a line that is being read.
struct Field {
  const CsvTable::Record& record;
  const std::string& column;

  [[nodiscard]] std::string text() const { return record.text(column); }
  [[nodiscard]] std::optional<std::uint64_t> count() const { return record.count(column); }
  [[nodiscard]] std::optional<double> real() const { return record.real(column); }
};

/// `Item` is what a line stands for: a Row, a Sample or an Instance.
template <class Item>
struct Column {
  std::string name;
  std::function<TableCell(const Item&, const Place&)> write;
  /// Null if it follows from other columns, or is one of those that name the row.
  std::function<void(Item&, const Field&)> read = nullptr;
};

// Each of the following is one way to keep a member in a cell.

struct Text {
  static TableCell write(const std::string& text) { return text; }
  static std::string read(const Field& field) { return field.text(); }
};

/// The mark keeps a spreadsheet from reading the digits as a number.
struct Digest {
  static constexpr std::string_view mark = "xxh3:";

  static TableCell write(const std::string& digest) {
    return digest.empty() ? "" : std::string(mark) + digest;
  }
  static std::string read(const Field& field) {
    const std::string digest = to_lower(field.text());
    return digest.substr(digest.starts_with(mark) ? mark.size() : 0);
  }
};

template <class Number>
struct Count {
  static TableCell write(Number count) { return static_cast<std::uint64_t>(count); }
  static Number read(const Field& field) {
    return static_cast<Number>(
        std::min<std::uint64_t>(field.count().value_or(0), std::numeric_limits<Number>::max()));
  }
};

struct Real {
  static TableCell write(std::optional<double> value) { return cell_of(value); }
  static std::optional<double> read(const Field& field) { return field.real(); }
};

/// A figure that is divided by, or drawn on a logarithmic axis.
struct Positive : Real {
  static std::optional<double> read(const Field& field) {
    constexpr double widest = 1e30;
    const auto value = field.real();
    if (value && (*value < 1 / widest || *value > widest))
      throw field.record.error(
          fmt::format("{} is {}, which cannot be; was it rounded?", field.column, *value));
    return value;
  }
};

/// Written with no fraction or exponent.
template <class Kind = Real>
struct Whole : Kind {
  static TableCell write(std::optional<double> value) {
    constexpr double most = 0x1p63;
    return value ? TableCell(static_cast<std::uint64_t>(std::clamp(*value, 0.0, most)))
                 : TableCell();
  }
};

struct Flag {
  static TableCell write(std::optional<bool> flag) { return cell_of(flag); }
  static std::optional<bool> read(const Field& field) {
    const std::string word = to_lower(field.text());
    return word.empty() ? std::nullopt : std::optional(word == "true");
  }
};

/// An empty cell reads as `usual`.
template <const auto& names, auto usual>
struct Named {
  static TableCell write(decltype(usual) value) { return names[value]; }
  static decltype(usual) read(const Field& field) {
    try {
      return field.text().empty() ? usual : names.parse(field.text());
    } catch (const InputError& error) {
      throw field.record.error(error.what());
    }
  }
};

/// The column that keeps a member in that way. `path` leads to it, as `&Row::outcome,
/// &Outcome::answer` does.
template <class Kind, class Item = Row, class... Members>
[[nodiscard]] Column<Item> stored(std::string name, Members... path) {
  return {std::move(name),
          [=](const Item& item, const Place&) { return Kind::write((item.*....*path)); },
          [=](Item& item, const Field& field) { (item.*....*path) = Kind::read(field); }};
}

}  // namespace puzzlebench::bench::column
