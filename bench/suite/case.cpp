#include "bench/suite/case.hpp"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "bench/digest.hpp"
#include "cpu/common/errors.hpp"

namespace puzzlebench::bench {

std::optional<std::string> Case::option(const std::string& key) const {
  const auto found = options.find(key);
  if (found == options.end()) return std::nullopt;
  if (found->second.size() != 1)
    throw InputError(fmt::format("the option {} takes one value", key));
  return found->second.front();
}

std::string Case::digest() const {
  std::ostringstream work;
  work << game << '\n' << workload << '\n';
  for (const auto& [key, values] : options) work << key << '=' << join(values, "\n") << '\n';
  work << join(expected, ",") << '\n' << target_s.value_or(0) << '\n';
  if (input) work << std::ifstream(folder / *input, std::ios::binary).rdbuf();
  return digest_of(work.view());
}

}  // namespace puzzlebench::bench
