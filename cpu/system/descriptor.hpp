#pragma once

#include <string_view>
#include <utility>

namespace puzzlebench {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the result of a system call. If that failed, throws std::system_error for `action`.
  Descriptor(int number, std::string_view action);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  /// -1 if it owns none.
  [[nodiscard]] int number() const { return number_; }

  /// Throws std::system_error, since a network file system may report a failed write only now.
  void close();

 private:
  int number_ = -1;
};

/// Throws std::system_error with `errno` for `action`.
[[noreturn]] void throw_system_error(std::string_view action);

/// Throws std::system_error unless every byte is written.
void write_all(int descriptor, std::string_view bytes);

}  // namespace puzzlebench
