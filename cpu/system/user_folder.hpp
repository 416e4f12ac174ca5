#pragma once

#include <filesystem>

namespace puzzlebench {

/// The folder that `own_variable` names, or else `puzzlebench` in the one that `xdg_variable` does,
/// whose default is `under_home`.
[[nodiscard]] std::filesystem::path user_folder(const char* own_variable, const char* xdg_variable,
                                                const char* under_home);

}  // namespace puzzlebench
