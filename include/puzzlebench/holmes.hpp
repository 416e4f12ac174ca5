// The Holmes game, in the namespace puzzlebench::holmes. Link puzzlebench::cpu.
//
// A back end of your own for the workload `solve` takes a Game and returns an Analysis.
#pragma once

#include "cpu/holmes/claims.hpp"
#include "cpu/holmes/formats.hpp"
#include "cpu/holmes/generate.hpp"
#include "cpu/holmes/solve.hpp"
