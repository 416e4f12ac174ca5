#include "cpu/system/descriptor.hpp"

#include <cerrno>
#include <cstddef>
#include <string>
#include <system_error>

#include <unistd.h>

namespace puzzlebench {

Descriptor::Descriptor(int number, std::string_view action) : number_(number) {
  if (number < 0) throw_system_error(action);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void Descriptor::close() {
  if (::close(std::exchange(number_, -1)) != 0 && errno != EINTR)
    throw_system_error("cannot write");
}

void throw_system_error(std::string_view action) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), std::string(action));
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw_system_error("cannot write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace puzzlebench
