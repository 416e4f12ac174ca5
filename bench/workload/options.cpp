#include "bench/workload/options.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::bench {

std::string Option::flag() const { return name == to_upper(name) ? name : "--" + name; }

std::string Option::description() const {
  return default_value ? fmt::format("{} (default: {})", help, *default_value) : help;
}

Options operator+(Options rows, const Options& more) {
  rows.insert(rows.end(), more.begin(), more.end());
  return rows;
}

namespace option {

Option text(std::string name, std::string placeholder, std::string help, unsigned uses,
            std::optional<std::string> default_value) {
  return {
      std::move(name),         Option::Type::text, std::move(placeholder), std::move(help), uses,
      std::move(default_value)};
}

Option list(std::string name, std::string placeholder, std::string help, unsigned uses) {
  return {std::move(name), Option::Type::list, std::move(placeholder), std::move(help), uses};
}

Option flag(std::string name, std::string help, unsigned uses) {
  return {std::move(name), Option::Type::flag, "", std::move(help), uses};
}

Option count(std::string name, std::uint64_t least, std::uint64_t most, std::string help,
             unsigned uses, std::optional<std::uint64_t> default_value) {
  const auto digits = default_value ? std::optional(std::to_string(*default_value)) : std::nullopt;
  return {std::move(name), Option::Type::count, "N", std::move(help), uses, digits, least, most};
}

Option seconds(std::string name, std::string help, unsigned uses,
               std::optional<std::string> default_value) {
  return {std::move(name),         Option::Type::seconds, "SECONDS", std::move(help), uses,
          std::move(default_value)};
}

Option bytes(std::string name, std::string help, unsigned uses) {
  return {std::move(name), Option::Type::bytes, "SIZE", std::move(help), uses};
}

Option choice(std::string name, const std::vector<std::string>& words, const std::string& help,
              unsigned uses) {
  return text(std::move(name), "NAME", help + ": " + join(words), uses, words.at(0));
}

Option format() { return choice("format", format_names, "The output", use::solve | use::verify); }

Option device() {
  constexpr std::uint64_t last_device = 1023;
  return count("device", 0, last_device, "The GPU for cuda, counted from 0", use::solve, 0);
}

Option threads() {
  return count("threads", 1, max_threads, "Threads to use (default: every core)",
               use::solve | use::verify);
}

}  // namespace option

Arguments::Arguments(Options rows, unsigned purpose, Values given)
    : rows_(std::move(rows)), purpose_(purpose), given_(std::move(given)) {
  // Each value is parsed once now, so that a bad one is reported before any work.
  for (const auto& [name, values] : given_) {
    const Option::Type type = row(name).type;
    if (type != Option::Type::list && values.size() != 1)
      throw InputError(fmt::format("the option {} takes one value", name));
    if (type == Option::Type::flag) std::ignore = flag(name);
    if (type == Option::Type::count) std::ignore = optional_count(name);
    if (type == Option::Type::seconds) std::ignore = seconds(name);
    if (type == Option::Type::bytes) std::ignore = bytes(name);
  }
}

const Option& Arguments::row(const std::string& name) const {
  auto found = std::ranges::find_if(
      rows_, [&](const Option& one) { return one.name == name && is_for(one.uses); });
  if (found == rows_.end()) found = std::ranges::find(rows_, name, &Option::name);
  if (found == rows_.end()) throw std::logic_error("no row declares the option " + name);
  return *found;
}

std::string Arguments::typed(const std::string& name) const {
  return is_for(use::suite) ? name : row(name).flag();
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  const auto found = given_.find(row(name).name);
  return found == given_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const auto found = given_.find(name);
  return found == given_.end() ? row(name).default_value : found->second.at(0);
}

bool Arguments::flag(const std::string& name) const {
  const std::string value = text(name).value_or("false");
  if (value != "true" && value != "false")
    throw InputError(fmt::format("the option {} must be true or false", name));
  return value == "true";
}

std::optional<double> Arguments::seconds(const std::string& name) const {
  const auto value = text(name);
  return value ? std::optional(parse_seconds(*value, typed(name))) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::bytes(const std::string& name) const {
  const auto value = text(name);
  return value ? std::optional(parse_bytes(*value, typed(name))) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::optional_count(const std::string& name,
                                                       std::uint64_t most) const {
  const auto value = text(name);
  if (!value) return std::nullopt;
  return parse_count(*value, typed(name), row(name).least, std::min(most, row(name).most));
}

Format text_or_json(const Arguments& arguments) {
  const Format format = arguments.choice("format", format_names);
  if (format == Format::csv)
    throw InputError("this output is no table; choose the format text or json");
  return format;
}

}  // namespace puzzlebench::bench
