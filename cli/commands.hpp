// Each function adds a command to the program, and is defined in the file of that name.
#pragma once

#include "bench/workloads/workload.hpp"
#include "cli/command.hpp"

namespace puzzlebench::cli {

void add_run(const Command& program, const bench::Catalogue& catalogue);
void add_list(const Command& program);
void add_compare(const Command& program);
void add_report(const Command& program);
void add_datasets(const Command& program);
void add_backends(const Command& program);
void add_manual(const Command& program);
void add_selftest(const Command& program, const bench::Catalogue& catalogue);
void add_brainvita(const Command& program);
void add_samegame(const Command& program);
void add_sliding(const Command& program);
void add_holmes(const Command& program);
void add_zuma(const Command& program);
void add_twice_largest(const Command& program);

}  // namespace puzzlebench::cli
