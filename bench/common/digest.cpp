#include "bench/common/digest.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace puzzlebench::bench {

std::string digest_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.empty() ? "" : bytes.data(), bytes.size()));
}

}  // namespace puzzlebench::bench
