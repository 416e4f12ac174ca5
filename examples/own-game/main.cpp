// Describes the game of queens.hpp to the harness. A problem is a size, and its solution is a
// count.
#include <cstdint>
#include <string>
#include <vector>

#include <puzzlebench/harness.hpp>

#include "queens.hpp"

namespace {

using namespace puzzlebench;         // NOLINT(google-build-using-namespace)
using namespace puzzlebench::bench;  // NOLINT(google-build-using-namespace)

class Queens final : public Description<int, std::int64_t> {
 public:
  using Description::Description;

  static Synopsis synopsis() {
    return {.help = "Count the ways to place the queens",
            .verify_help = "Check counts",
            .generate_help = "Print a board's size",
            .instance = "board",
            .options = {option::count("size", 1, queens::max_size, "Rows, columns and queens",
                                      use::generating, 8)},
            .generated_by = "size"};
  }

 private:
  /// The input has a size a line.
  std::vector<int> read(const InputFile& path) override {
    const TextFile file = TextFile::read(path.value_or("-"), 4096);
    std::vector<int> sizes;
    for (const Line& line : file.content_lines())
      sizes.push_back(static_cast<int>(
          parse_count(trim(line.text), file.name() + ": a size", 1, queens::max_size)));
    if (sizes.empty()) throw file.error("there is no size");
    return sizes;
  }

  int generate(std::uint64_t /*index*/) override { return options().count<int>("size"); }

  void write(std::size_t index, std::size_t /*place*/, const Console::Write& print) const override {
    print(std::to_string(problems[index]) + '\n');
  }

  [[nodiscard]] Record problem_record(const int& size) const override { return {{"size", size}}; }

  static std::int64_t reference(int size, const Control& control) {
    return queens::count_plainly(size, [&] { control.check_time(); });
  }

  [[nodiscard]] std::vector<std::int64_t> solve_all(const Control& control) const override {
    require_host(backend(), "queens");
    return each([&](int size) {
      control.check_time();
      return backend() == Backend::reference ? reference(size, control)
                                             : queens::count_in_parallel(size);
    });
  }

  [[nodiscard]] Record record(const int& size, const std::int64_t& ways) const override {
    return {{"size", size}, {"ways", ways}};
  }

  void print_text(std::size_t /*index*/, const std::int64_t& ways) const override {
    console().print(std::to_string(ways) + '\n');
  }

  [[nodiscard]] std::vector<std::int64_t> read_claims(
      const TextFile& file, std::span<const int> /*asked*/) const override {
    std::vector<std::int64_t> counts;
    for (const Line& line : file.content_lines())
      counts.push_back(static_cast<std::int64_t>(
          parse_count(trim(line.text), file.name() + ": a count", 0, INT64_MAX)));
    return counts;
  }

  /// A count cannot be replayed, so the judge has the reference count too, when it may.
  Judgement judge(const int& size, const std::int64_t& ways, const Control* limits) const override {
    Judgement found{.figures = {ways}};
    if (limits == nullptr) return found;
    const std::int64_t right = solved_once(size, [&] { return reference(size, *limits); });
    found.solved_by = Backend::reference;
    return ways == right ? found.right("right")
                         : found.wrong("there are " + std::to_string(right) + " ways");
  }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it throws only if a name below is wrong.
int main(int argc, char** argv) {
  Harness harness("own-game");
  harness.add_game<Queens>("queens", "Place N queens so that none attacks another");
  return harness.run(argc, argv);
}
