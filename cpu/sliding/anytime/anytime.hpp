#pragma once

#include <functional>

#include "cpu/sliding/anytime/shortener.hpp"
#include "cpu/sliding/search/progress.hpp"

namespace puzzlebench::sliding::detail {

/// Goes on with the optimal search until it is finished, the seconds have passed, or its bound has
/// reached `enough`.
using Prove = std::function<void(double seconds, int enough)>;

/// Takes turns between the shortener and `prove`, which works on `state` and may be null. It ends
/// when the seconds have passed, `control` says so, or a solution is known to be the shortest, and
/// only then does `state` have moves.
void shorten_and_prove(Shortener& shortener, const Heuristic* tables, const Prove& prove,
                       SearchState& state, double seconds, const Control& control);

}  // namespace puzzlebench::sliding::detail
