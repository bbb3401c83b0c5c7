#include <array>
#include <set>

#include "inference/rival_search.hpp"
#include "inference/selectors.hpp"

namespace varsieve::selective {
namespace {

/// Rivals have to be known where the density is within this of its highest, in logarithms, which
/// leaves about 1e-9 of the mass. A search goes further, so that it still serves when an endpoint
/// has moved a little.
constexpr double needed_depth = 19;
constexpr double searched_depth = 23;

Interval hull(Interval a, Interval b) {
  return {std::min(a.lower, b.lower), std::max(a.upper, b.upper)};
}

/// A rectangle of responses. A margin is linear in the residual's change, so a rival that wins
/// inside one also wins on its upper or its lower side.
struct Box {
  Interval offsets;
  Interval changes;

  bool covers(const Box& other) const {
    return hull(offsets, other.offsets) == offsets && hull(changes, other.changes) == changes;
  }
};

/// Boxes around the parts of `pieces` that matter to the tails on either side of the statistic, and
/// to its one-sided test.
void add_boxes(const Law& law, const Pieces& pieces, double depth, std::vector<Box>& boxes) {
  const double mode = law.mode();
  const auto [first, second] = std::minmax({0.0, mode});
  for (const Interval side : {Interval{-infinity, first}, {first, second}, {second, infinity}}) {
    Pieces parts;
    double peak = -infinity;
    for (const Interval& piece : pieces) {
      if (piece.within(side).empty()) continue;
      peak = std::max(peak, law.peak(parts.emplace_back(piece.within(side))));
    }
    for (const Interval& part : parts) {
      if (law.peak(part) < peak - depth) continue;
      const Interval offsets = law.above(part, peak - depth);
      const double most =
          law.residual_change(std::clamp(-law.deviation(), offsets.lower, offsets.upper));
      const double least =
          std::min(law.residual_change(offsets.lower), law.residual_change(offsets.upper));
      boxes.push_back({offsets, {least, most}});
    }
  }
}

/// Joins boxes that lie within `gap` of each other, since one search then costs less than two.
std::vector<Box> joined(std::vector<Box> boxes, double gap) {
  std::sort(boxes.begin(), boxes.end(),
            [](const Box& a, const Box& b) { return a.offsets.lower < b.offsets.lower; });
  std::vector<Box> result;
  for (const Box& box : boxes) {
    if (result.empty() || box.offsets.lower > result.back().offsets.upper + gap)
      result.push_back(box);
    Box& last = result.back();
    last = {hull(last.offsets, box.offsets), hull(last.changes, box.changes)};
  }
  return result;
}

/// What is left when each rival has removed the responses on which it wins. It starts from the
/// nearest rivals, and searches for others only where a result turns out to depend on them.
class Supremacy final : public Event {
 public:
  Supremacy(const Champion& champion, int term, double budget, Job& job)
      : champion_(champion),
        question_{term, ModelSpan(champion.basis, champion.terms).contrast(term)},
        search_(champion, question_, budget, job) {
    meet(search_.neighbours());
  }

  Pieces pieces(const Law& law) override { return conditions_.pieces(law); }
  bool sees_residual() const override { return true; }

  bool confirm(std::span<const Law> laws) override {
    std::vector<Pieces> before;
    for (const Law& law : laws) before.push_back(pieces(law));
    // Rivals without the term remove the most, and so shorten the search for the others.
    for (const bool with_term : {false, true}) {
      while (const std::optional<Box> box = next_box(with_term, laws)) survey(with_term, *box);
    }
    for (std::size_t i = 0; i < laws.size(); ++i) {
      if (pieces(laws[i]) != before[i]) return false;
    }
    return true;
  }

 private:
  void meet(const std::vector<Subset>& rivals) {
    for (const Subset& rival : rivals) {
      if (rival == champion_.terms || !met_.insert(rival).second) continue;
      if (const auto margin = champion_.contest.margin(champion_.contender, search_.fit(rival)))
        conditions_.require(*margin);
    }
  }

  std::vector<Box> boxes_for(std::span<const Law> laws, double depth) {
    std::vector<Box> boxes;
    for (const Law& law : laws) add_boxes(law, pieces(law), depth, boxes);
    return boxes;
  }

  std::optional<Box> next_box(bool with_term, std::span<const Law> laws) {
    const double sigma = champion_.noise.sigma;
    for (const Box& needed : boxes_for(laws, needed_depth)) {
      const auto covers = [&](const Box& box) { return box.covers(needed); };
      if (std::ranges::any_of(surveyed_[with_term ? 1 : 0], covers)) continue;
      std::vector<Box> boxes = boxes_for(laws, searched_depth);
      boxes.push_back(needed);
      boxes = joined(std::move(boxes), with_term ? 8 * sigma : sigma);
      Box box = *std::find_if(boxes.begin(), boxes.end(), covers);
      box.offsets = {box.offsets.lower - sigma / 8, box.offsets.upper + sigma / 8};
      const double spare = champion_.noise.df > 0 ? sigma * sigma / 2 : 0;
      box.changes = {box.changes.lower - spare, box.changes.upper + spare};
      return box;
    }
    return {};
  }

  void survey(bool with_term, const Box& box) {
    // A residual of exactly nothing would leave the criterion undefined.
    const double least_change = -champion_.noise.rss() * (1 - 1e-12);
    for (const double change : std::set{box.changes.lower, box.changes.upper}) {
      const Rivals rivals = search_.run(with_term, box.offsets, std::max(change, least_change));
      meet(rivals.models);
      if (!rivals.complete) return;
    }
    surveyed_[with_term ? 1 : 0].push_back(box);
  }

  const Champion& champion_;
  /// In the rows of the champion's basis.
  Question question_;
  RivalSearch search_;
  std::set<Subset> met_;
  Conditions conditions_;
  /// Every model that wins somewhere in these has been met: without the term, and with it.
  std::array<std::vector<Box>, 2> surveyed_;
};

class SubsetSelector final : public Selector {
 public:
  SubsetSelector(const Ground& ground, const Settings& settings, Subset model, double budget)
      : champion_(ground, settings, std::move(model)), budget_(budget) {}

  std::vector<int> model() const override { return champion_.terms; }

  std::unique_ptr<Event> event(const Question& question, Job& job) const override {
    // Equal shares, so that threads cannot change which test runs out.
    const double share = budget_ / static_cast<double>(champion_.terms.size());
    return std::make_unique<Supremacy>(champion_, question.term, share, job);
  }

 private:
  Champion champion_;
  double budget_;
};

}  // namespace

std::unique_ptr<Selector> subset_selector(const Ground& ground, const Settings& settings,
                                          Subset model, double budget) {
  return std::make_unique<SubsetSelector>(ground, settings, std::move(model), budget);
}

}  // namespace varsieve::selective
