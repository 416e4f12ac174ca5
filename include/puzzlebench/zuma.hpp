// Zuma, in the namespace puzzlebench::zuma. Link puzzlebench::cpu.
//
// A back end of your own for the workload `solve` takes a Puzzle and returns a Solution.
#pragma once

#include "cpu/zuma/formats.hpp"
#include "cpu/zuma/generate.hpp"
#include "cpu/zuma/solve.hpp"
