// run.json, the record from which a run is resumed.
#pragma once

#include <string>

#include "bench/results/run.hpp"
#include "cpu/text/text_file.hpp"

namespace puzzlebench::bench {

[[nodiscard]] std::string to_json_text(const Run& run);
/// Throws InputError if the file is damaged or from a newer version.
[[nodiscard]] Run run_from_json(const TextFile& file);

}  // namespace puzzlebench::bench
