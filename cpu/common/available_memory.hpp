#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace puzzlebench {

/// The bytes that this process can take without swapping or being killed: the least of the free
/// memory, the room in its control groups and its address-space limit.
[[nodiscard]] std::uint64_t available_memory();

/// The number after `key` at the start of a line in a kernel file such as /proc/meminfo, in bytes
/// if it is given in kB. An empty key reads a file that holds one number.
[[nodiscard]] std::optional<std::uint64_t> kernel_figure(const std::filesystem::path& file,
                                                         std::string_view key = "");

}  // namespace puzzlebench
