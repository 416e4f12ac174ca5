// The sliding puzzle, in the namespace puzzlebench::sliding. Link puzzlebench::cpu.
//
// A back end of your own for the workload `solve` takes a Board and returns a Solution.
#pragma once

#include "cpu/sliding/answers.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/read_boards.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/sliding/verify.hpp"
