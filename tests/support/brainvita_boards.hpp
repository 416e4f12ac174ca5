#pragma once

#include <string>

#include "cpu/brainvita/core/puzzle.hpp"

namespace puzzlebench::brainvita {

// These two draw from RapidCheck, so they are for use inside a property.
int pick(int least, int most);
Puzzle random_puzzle(int most_cells);

// These read datasets/brainvita.
std::string known_file(const std::string& name);
Puzzle known_puzzle(const std::string& name);

Puzzle english_to_centre();

}  // namespace puzzlebench::brainvita
