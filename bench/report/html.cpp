#include "bench/report/html.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bench/report/html_charts.hpp"
#include "bench/report/html_text.hpp"
#include "bench/report/page_assets.hpp"

namespace puzzlebench::bench {
namespace detail {
namespace {

std::string html_table(const TextTable& table) {
  std::string html = R"(<div class="scroll" tabindex="0"><table><thead><tr>)";
  std::vector<std::string> kinds;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const bool is_figure =
        std::ranges::any_of(table.rows, [&](const auto& row) { return row[i].key.has_value(); });
    const bool is_prose = table.columns[i] == "reason" || table.columns[i] == "note";
    kinds.emplace_back(is_figure ? R"( class="figure")" : "");
    if (is_prose) kinds[i] = R"( class="prose")";
    html += fmt::format("<th{}><button>{}</button></th>", kinds[i], escaped(table.columns[i]));
  }
  html += "</tr></thead><tbody>\n";
  for (const std::vector<Entry>& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::optional<double>& key = row[i].key;
      html +=
          fmt::format("<td{}{}>{}</td>", kinds[i],
                      key ? fmt::format(R"( data-key="{:.6g}")", *key) : "", escaped(row[i].text));
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>";
}

std::string html_paragraphs(const std::vector<std::string>& paragraphs,
                            std::string_view opening = "<p>") {
  std::string html;
  for (const std::string& paragraph : paragraphs)
    html += fmt::format("{}{}</p>\n", opening, escaped(paragraph));
  return html;
}

struct HtmlBody {
  std::string operator()(const TextTable& table) const { return html_table(table); }
  std::string operator()(const auto& chart) const { return html_of(chart); }
};

std::string html_section(const Section& section) {
  return fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}{}</section>\n", section.id,
                     escaped(section.title), html_paragraphs(section.paragraphs),
                     std::visit(HtmlBody{}, section.body));
}

}  // namespace
}  // namespace detail

std::string to_html(const Report& report) {
  std::string links;
  std::string sections;
  for (const Section& section : report.sections) {
    links += fmt::format(R"(<a href="#{}">{}</a> )", section.id, detail::escaped(section.title));
    sections += detail::html_section(section);
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<header><h1>{0}</h1>
{2}{3}<nav>{4}</nav></header>
<main>
{5}</main>
<script>
{6}</script>
</body>
</html>
)",
                     detail::escaped(report.title), detail::page_style,
                     detail::html_paragraphs(report.findings, R"(<p class="finding">)") +
                         detail::html_paragraphs(report.paragraphs),
                     detail::html_paragraphs(report.warnings, R"(<p class="warning">Warning: )"),
                     links, sections, detail::page_script);
}

}  // namespace puzzlebench::bench
