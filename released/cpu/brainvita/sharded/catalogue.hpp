#pragma once

#include "cpu/brainvita/sharded/store_index.hpp"
