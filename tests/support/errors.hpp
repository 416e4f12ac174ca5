#pragma once

#include <string>

#include "cpu/common/errors.hpp"

namespace puzzlebench::test {

/// The message of the `Error` that `action` throws, or a note that it threw none.
template <class Error = InputError, class Action>
std::string message_from(Action action) {
  try {
    static_cast<void>(action());
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace puzzlebench::test
