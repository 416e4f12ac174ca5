#include "cpu/twice_largest/answer.hpp"

#include "cpu/common/json.hpp"
#include "cpu/common/words.hpp"

namespace puzzlebench::twice_largest {

std::int64_t read_index(const TextFile& answer) {
  std::vector<Line> lines = with_objects_joined(answer.content_lines());
  const bool is_table = lines.size() > 1 && to_lower(split_fields(lines[0].text)[0]) == "index";
  if (lines.size() > 1 && is_title(lines[0].text)) lines.erase(lines.begin());
  check_answer_count(answer, lines.size(), 1);
  const std::string_view text = is_table ? split_fields(lines[0].text)[0] : lines[0].text;
  return read_json(answer, lines[0].number, text, [](const nlohmann::json& value) {
    return whole_number(value.is_object() ? value.at("index") : value, "the index");
  });
}

}  // namespace puzzlebench::twice_largest
