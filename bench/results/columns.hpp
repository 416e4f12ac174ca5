// The lines of summary.csv, samples.csv and instances.csv, in both directions.
#pragma once

#include "bench/render/table.hpp"
#include "bench/results/run.hpp"
#include "cpu/text/csv.hpp"

namespace puzzlebench::bench {

/// A line for each row: summary.csv.
[[nodiscard]] DataTable summary_table(const Run& run);

/// A line for each sample: samples.csv.
[[nodiscard]] DataTable samples_table(const Run& run);

/// A line for each problem of each row that has a timing: instances.csv.
[[nodiscard]] DataTable instances_table(const Run& run);

// These read one line each, and throw InputError.

/// It leaves out the columns that name the row. What summary.csv says of all the row's rounds is
/// in one round, which has no samples.
void read_line(const CsvTable::Record& line, Row& row);
void read_line(const CsvTable::Record& line, Sample& sample);
void read_line(const CsvTable::Record& line, Instance& instance);

}  // namespace puzzlebench::bench
