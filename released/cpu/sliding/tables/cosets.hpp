#pragma once

#include "cpu/sliding/tables/cohorts.hpp"
