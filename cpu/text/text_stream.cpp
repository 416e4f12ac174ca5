#include "cpu/text/text_stream.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/stat.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench {
namespace {

/// The name of the UTF-16 form that `bytes` is in, or null if it is not UTF-16. Without a
/// byte-order mark, the zero byte in a first ASCII character tells.
const char* utf16_form(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

}  // namespace

std::string TextDecoder::from_utf16(std::string_view bytes, bool is_last) {
  undecoded_ += bytes;
  std::string converted(undecoded_.size() * 2, '\0');
  char* in = undecoded_.data();
  char* out = converted.data();
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = converted.size();
  iconv(converter_.get(), &in, &in_left, &out, &out_left);
  if (in_left >= (is_last ? 1 : 4))
    throw InputError(name_ + ": this is neither UTF-8 nor valid UTF-16 text");
  undecoded_.erase(0, undecoded_.size() - in_left);
  converted.resize(converted.size() - out_left);
  return converted;
}

void TextDecoder::decode(std::string_view bytes, bool is_last, std::string& text) {
  const bool is_first = !std::exchange(has_begun_, true);
  if (const char* form = utf16_form(bytes); is_first && form != nullptr) {
    iconv_t converter = iconv_open("UTF-8", form);
    if (reinterpret_cast<std::ptrdiff_t>(converter) == -1)
      throw InputError(name_ + ": this system cannot read UTF-16");
    converter_.reset(converter);
  }
  const std::string converted = converter_ ? from_utf16(bytes, is_last) : "";
  if (converter_) bytes = converted;
  if (bytes.find('\0') != std::string_view::npos)
    throw InputError(name_ + ": this is a binary file, not text");
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (is_first && bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());

  if (bytes.find('\r') == std::string_view::npos && !ended_in_return_) {
    text += bytes;
    return;
  }
  std::size_t size = text.size();
  text.resize(size + bytes.size());
  char* const out = text.data();
  bool after_return = ended_in_return_;
  for (const char c :
       bytes) {  // A return ends a line, and a line feed straight after it is dropped.
    out[size] = c == '\r' ? '\n' : c;
    size += after_return && c == '\n' ? 0 : 1;
    after_return = c == '\r';
  }
  ended_in_return_ = after_return;
  text.resize(size);
}

void TextStream::CloseUnlessStandardInput::operator()(std::FILE* file) const {
  if (file != stdin) static_cast<void>(std::fclose(file));
}

TextStream::TextStream(const std::filesystem::path& path)
    : decoder_(path == "-" ? "standard input" : printable(path.string())),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rbe")) {
  if (!file_) fail();
}

void TextStream::fail() const {
  throw InputError(
      fmt::format("cannot read {}: {}", name(), std::generic_category().message(errno)));
}

std::optional<std::uint64_t> TextStream::size() const {
  struct stat facts{};
  if (fstat(fileno(file_.get()), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return facts.st_size;
}

void TextStream::read_piece(std::string& text) {
  std::array<char, piece_bytes> piece;
  const std::size_t count = std::fread(piece.data(), 1, piece.size(), file_.get());
  if (std::ferror(file_.get()) != 0) fail();
  bytes_read_ += count;
  has_ended_ = count < piece.size();
  decoder_.decode({piece.data(), count}, has_ended_, text);
}

const std::string& TextStream::look_ahead(std::size_t bytes) {
  while (!has_ended_ && ahead_.size() <= bytes) read_piece(ahead_);
  return ahead_;
}

bool TextStream::read_more(std::string& text) {
  text += std::exchange(ahead_, "");
  if (!has_ended_) read_piece(text);
  return !has_ended_;
}

}  // namespace puzzlebench
