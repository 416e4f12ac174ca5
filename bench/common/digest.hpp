#pragma once

#include <string>
#include <string_view>

namespace puzzlebench::bench {

/// Sixteen hexadecimal digits that stand for `bytes`. Run folders store them, so the function
/// (XXH3) must not change.
[[nodiscard]] std::string digest_of(std::string_view bytes);

}  // namespace puzzlebench::bench
