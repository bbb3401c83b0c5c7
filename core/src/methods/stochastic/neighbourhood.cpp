#include "methods/stochastic/neighbourhood.hpp"

#include <algorithm>

namespace varsieve {

Neighbourhood::Neighbourhood(std::string_view name)
    : swaps_(name == "auto" || name.ends_with("swap")), balanced_(name == "auto") {
  if (swaps_) {
    flips_[0] = name != "swap";
    return;
  }
  const int count = name.back() - '0';
  flips_[count - 1] = true;
  if (name.starts_with("upto")) std::fill_n(flips_.begin(), count, true);
}

void Neighbourhood::scan(Landscape& landscape, const double& ceiling, const Visitor& visit,
                         Job& job) const {
  const auto scan_from = [&](std::vector<int> move, const Landscape::Partners& partners) {
    const std::vector<int> start = move;
    move.push_back(0);
    landscape.scan(start, partners, ceiling, [&](int term, double score) {
      move.back() = term;
      visit(move, score);
    });
  };
  if (flips_[0]) scan_from({}, {});
  for (std::size_t i = 0; swaps_ && i < landscape.position().terms.size(); ++i) {
    scan_from({landscape.position().terms[i]}, {.only_absent = true});
  }
  const int terms = landscape.terms();
  for (int a = 0; (flips_[1] || flips_[2]) && a < terms && !job.should_stop(); ++a) {
    if (flips_[1]) scan_from({a}, {a + 1});
    for (int b = a + 1; flips_[2] && b + 1 < terms; ++b) scan_from({a, b}, {b + 1});
  }
}

std::array<double, 4> Neighbourhood::weights(double terms, double size) const {
  const double swaps = swaps_ ? size * std::max(terms - size, 0.0) : 0;
  return {balanced_ ? std::min(swaps, terms) : swaps, flips_[0] ? terms : 0,
          flips_[1] ? terms * (terms - 1) / 2 : 0,
          flips_[2] ? terms * (terms - 1) * (terms - 2) / 6 : 0};
}

double Neighbourhood::chance(const Landscape& landscape, std::span<const int> move,
                             int pool_size) const {
  const auto size = static_cast<double>(landscape.position().terms.size());
  const std::array counts = weights(pool_size, size);
  const bool is_swap = swaps_ && move.size() == 2;
  return (is_swap ? counts[0] / (size * std::max(pool_size - size, 1.0)) : 1) /
         (counts[0] + counts[1] + counts[2] + counts[3]);
}

std::vector<int> Neighbourhood::draw(const Landscape& landscape, Random& random,
                                     std::span<const int> pool) const {
  const Subset& present = landscape.position().terms;
  const int terms = pool.empty() ? landscape.terms() : static_cast<int>(pool.size());
  const std::array counts = weights(terms, static_cast<double>(present.size()));
  double share = draw_share(random) * (counts[0] + counts[1] + counts[2] + counts[3]);
  std::size_t kind = 0;
  while (kind < counts.size() && (share -= counts[kind]) >= 0) ++kind;
  std::vector<int> move;
  if (kind == counts.size()) return move;
  if (kind == 0) move.push_back(present[draw_below(static_cast<int>(present.size()), random)]);
  while (move.size() < (kind == 0 ? 2 : kind)) {
    const int drawn = draw_below(terms, random);
    const int term = pool.empty() ? drawn : pool[drawn];
    if (kind == 0 ? !landscape.has(term) : std::count(move.begin(), move.end(), term) == 0)
      move.push_back(term);
  }
  return move;
}

std::optional<std::string> Neighbourhood::obstacle(const Constraints& constraints,
                                                   int terms) const {
  const int free = terms - static_cast<int>(constraints.kept.size());
  const int least = std::max(constraints.min_size, static_cast<int>(constraints.kept.size()));
  if (free == 0 || least == terms || constraints.max_size == terms - free)
    return {};  // There is one model.
  if (least == constraints.max_size) {
    return swaps_ || flips_[1] ? std::nullopt
                               : std::optional("every move changes the size, which is fixed");
  }
  if (flips_[0]) return {};
  if (swaps_) return "a swap never changes the size";
  if (flips_[1]) return "flipping two terms keeps the size odd or even";
  return free < 4 ? std::optional("flipping three terms needs at least four to choose among")
                  : std::nullopt;
}

}  // namespace varsieve
