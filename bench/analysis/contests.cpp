#include "bench/analysis/contests.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "bench/analysis/wording.hpp"
#include "bench/common/sort_stably.hpp"

namespace puzzlebench::bench::detail {
namespace {

std::pair<double, double> rank_of(const ShownRow& shown) {
  return {-mean_score_of(*shown.row).value_or(0), shown.figures.summary.median_s};
}

/// Follows the lead through the contests of one series, from its smallest size to its largest.
class Race {
 public:
  Race(const ShownRows& rows, const ShownRows& series)
      : series_(series), contests_(contests_in(rows)) {
    std::erase_if(contests_, [&](const Contest& contest) { return size_at(contest) <= 0; });
    sort_stably(contests_, std::less{}, [&](const Contest& contest) { return size_at(contest); });
  }

  [[nodiscard]] std::vector<Lead> leads() const {
    std::vector<Lead> found;
    const Contest* first = nullptr;
    const Contest* last = nullptr;
    std::size_t led = 0;
    for (const Contest& contest : contests_) {
      // A lead within the noise would change back and forth. With one round the noise is unknown.
      const auto& ratio = contest.margin.ratio;
      if (!contest.has_winner() && (!ratio || ratio->interval || ratio->value <= 1)) continue;
      if (last != nullptr && leader_of(*last) != leader_of(contest) &&
          size_at(*last) < size_at(contest))
        found.push_back(change_between(*last, contest));
      if (first == nullptr) first = &contest;
      last = &contest;
      led += leader_of(contest) == leader_of(*first) ? 1 : 0;
    }
    if (!found.empty() || led < 2 || size_at(*first) == size_at(*last)) return found;
    return {{fmt::format("{} leads at every size{}, from {} to {}", leader_of(*first),
                         led < contests_.size() ? " that has a clear lead" : "",
                         Axis{}.format(size_at(*first)), size_in_words(size_at(*last))),
             false, std::nullopt}};
  }

 private:
  static std::string leader_of(const Contest& contest) { return contestant_of(contest.ranked[0]); }

  [[nodiscard]] double size_at(const Contest& contest) const {
    return size_of(*contest.ranked[0].row, series_);
  }

  [[nodiscard]] std::string size_in_words(double size) const {
    const Row& row = *series_[0].row;
    return Axis{}.format(size) + (row.size ? "" : ' ' + row.work_unit);
  }

  /// One contestant's times, from the size of `from` to that of `to`.
  [[nodiscard]] Curve times_of(const std::string& contestant, const Contest& from,
                               const Contest& to) const {
    Curve curve;
    for (const Contest* contest = &from; contest <= &to; ++contest) {
      const auto own = std::ranges::find(contest->ranked, contestant, contestant_of);
      if (own != contest->ranked.end())
        curve.points.push_back({size_at(*contest), own->figures.summary.median_s, std::nullopt});
    }
    return curve;
  }

  [[nodiscard]] Lead change_between(const Contest& from, const Contest& to) const {
    const std::string holder = leader_of(from);
    const std::string challenger = leader_of(to);
    const bool has_sizes = series_[0].row->size.has_value();
    const auto place_of = [&](const Contest& contest) {
      return has_sizes ? "size " + size_in_words(size_at(contest))
                       : contest.ranked[0].row->case_name;
    };
    const std::string between = fmt::format("between {} and {}", place_of(from), place_of(to));
    const double size =
        crossover(times_of(holder, from, to), times_of(challenger, from, to)).value_or(0);
    // One of the two did not run at one of those sizes, or the lead is a matter of score.
    if (size <= 0)
      return {fmt::format("the lead passes from {} to {} {}", holder, challenger, between), true,
              std::nullopt};
    return {fmt::format("{} overtakes {} at about {}{}, {}", challenger, holder,
                        has_sizes ? "size " : "", size_in_words(size), between),
            true, size};
  }

  const ShownRows& series_;
  std::vector<Contest> contests_;
};

}  // namespace

std::optional<double> crossover(const Curve& holder, const Curve& challenger) {
  std::optional<double> found;
  std::optional<CurvePoint> last;  // Its y is the logarithm of the challenger's over the holder's.
  for (const CurvePoint& point : challenger.points) {
    const auto other = std::ranges::find(holder.points, point.x, &CurvePoint::x);
    if (other == holder.points.end()) continue;
    const double lag = std::log(point.y / other->y);
    if (lag >= 0) {
      found.reset();
    } else if (!found) {
      found = last ? last->x * std::pow(point.x / last->x, last->y / (last->y - lag)) : 0;
    }
    last = {point.x, lag, std::nullopt};
  }
  return found;
}

std::string contestant_of(const ShownRow& shown) {
  return shown.prefix + with_setting(shown.row->variant.label(), shown.row->variant);
}

ComparedPair margin_of(const ShownRow& leader, const ShownRow& rival) {
  return compare({{rival.row, leader.row}}, /*is_one_run=*/leader.prefix == rival.prefix).pairs[0];
}

std::vector<Contest> contests_in(const ShownRows& rows) {
  std::vector<Contest> contests;
  for (auto& [name, of_case] : grouped(rows, case_of)) {
    std::erase_if(of_case, [](const ShownRow& shown) { return shown.row->is_simulated(); });
    sort_stably(of_case, std::less{}, rank_of);
    ShownRows ranked;
    for (const auto& [contestant, own] : grouped(of_case, contestant_of)) {
      // Rows of other inputs, or with other exact answers, do not compare.
      if (ranked.empty() || margin_of(ranked[0], own[0]).ratio) ranked.push_back(own[0]);
    }
    if (ranked.size() > 1) contests.push_back({ranked, margin_of(ranked[0], ranked[1])});
  }
  return contests;
}

std::string series_by_size(const ShownRow& shown) {
  return measure_of(*shown.row) == Measure::time ? shown.row->series : "";
}

double size_of(const Row& row, const ShownRows& series) {
  if (row.size) return *row.size;
  std::uint64_t work = 0;
  for (const ShownRow& shown : series) {
    if (shown.row->case_name == row.case_name) work = std::max(work, shown.row->outcome.work);
  }
  return static_cast<double>(work);
}

std::vector<Lead> leads_in(const ShownRows& series) {
  std::vector<Lead> leads = Race(series, series).leads();
  const auto backends = grouped(
      series, [](const ShownRow& shown) { return shown.prefix + shown.row->variant.label(); });
  if (backends.size() == 1) return leads;
  for (const auto& [backend, rows] : backends) {
    for (Lead lead : Race(rows, series).leads()) {
      if (std::ranges::count(leads, lead.words, &Lead::words) > 0) continue;
      lead.words = fmt::format("on {} alone, {}", backend, lead.words);
      leads.push_back(lead);
    }
  }
  return leads;
}

}  // namespace puzzlebench::bench::detail
