#pragma once

#include <string_view>

#include "cpu/brainvita/core/options.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Tells the user what a stored run has yet to take. Without a store it says nothing.
void announce_job(const EnumerateOptions& options, const Team& team, std::string_view method,
                  double disk_bytes, double core_seconds, const Control& control,
                  std::string_view advice = "");

}  // namespace puzzlebench::brainvita::detail
