#include "cpu/system/user_folder.hpp"

#include "cpu/common/strings.hpp"

namespace puzzlebench {

std::filesystem::path user_folder(const char* own_variable, const char* xdg_variable,
                                  const char* under_home) {
  using std::filesystem::path;
  if (const auto chosen = environment_variable(own_variable); !chosen.empty())
    return std::filesystem::absolute(chosen);
  const auto shared = environment_variable(xdg_variable);
  return (shared.empty() ? path(environment_variable("HOME")) / under_home : path(shared)) /
         "puzzlebench";
}

}  // namespace puzzlebench
