#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench {

/// The words by which users know the values of an enumeration, in the order of its values.
template <class Enum, std::size_t Count>
struct Names {
  std::string_view kind;  ///< What one value is called in a message, such as "back end".
  std::array<std::string_view, Count> words;

  [[nodiscard]] std::string operator[](Enum value) const {
    return std::string(words.at(static_cast<std::size_t>(value)));
  }

  /// The value named `word`, in either letter case. Throws InputError, listing the choices.
  [[nodiscard]] Enum parse(std::string_view word) const {
    const auto found = std::ranges::find(words, to_lower(trim(word)));
    if (found == words.end()) {
      throw InputError("unknown " + std::string(kind) + " " + quote(word) + "; choose from " +
                       join({words.begin(), words.end()}));
    }
    return static_cast<Enum>(found - words.begin());
  }
};

}  // namespace puzzlebench
