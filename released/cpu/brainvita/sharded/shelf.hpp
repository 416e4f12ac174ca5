#pragma once

#include "cpu/brainvita/sharded/shard_storage.hpp"
