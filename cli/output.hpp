#pragma once

#include <cstdint>
#include <string_view>

#include "bench/report/records.hpp"
#include "cli/command.hpp"

namespace puzzlebench::cli {

enum class Format : std::uint8_t { text, json, csv };

inline constexpr const char* usual_format_help = "text (default), json or csv";

void add_format_option(const Command& command, Word& target);
[[nodiscard]] Format parse_format(const Word& word);
/// For what is no table.
[[nodiscard]] Format parse_text_or_json(const Word& word);

/// Writes to standard output. Throws if it cannot, so that a full disk never passes for success.
void print(std::string_view text);

/// Writes `records` as `format`, which is not `text`.
void print(const bench::Records& records, Format format);

/// Writes a line to standard error, after the program's name.
void tell(std::string_view message);

}  // namespace puzzlebench::cli
