#pragma once

#include "cpu/brainvita/dense/bitmap.hpp"
#include "cpu/brainvita/dense/sweep_plan.hpp"
#include "cpu/common/instruction_set.hpp"

namespace puzzlebench::brainvita::detail {

/// One pass over the bitmap, in waves of equal weight.
void sweep_bitmap(const Plan& plan, const SweepPlan& sweep, Bitmap& bitmap, InstructionSet set,
                  const Control& control);

}  // namespace puzzlebench::brainvita::detail
