#pragma once

#include "bench/games/all.hpp"
