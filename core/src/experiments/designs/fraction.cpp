#include "experiments/designs/fraction.hpp"

#include <algorithm>
#include <bit>

namespace varsieve {
namespace {

/// For each column of the full factorial, the ways to make it from 0, 1, 2, ... of the factors so
/// far. A new factor put there makes that many words of one more letter.
class WordCounts {
 public:
  explicit WordCounts(unsigned columns)
      : lengths_(std::bit_width(columns)), counts_(columns * lengths_) {
    counts_[0] = 1;
  }

  WordCounts with(unsigned generator) const {
    WordCounts more = *this;
    for (unsigned column = 0; column < counts_.size() / lengths_; ++column) {
      for (unsigned length = 1; length < lengths_; ++length)
        more.counts_[column * lengths_ + length] += of(column ^ generator)[length - 1];
    }
    return more;
  }

  std::span<const double> of(unsigned column) const {
    return std::span(counts_).subspan(column * lengths_, lengths_);
  }

 private:
  unsigned lengths_;
  std::vector<double> counts_;
};

/// Gives each factor a column in turn, and backtracks when two effects would share one.
class FractionSearch {
 public:
  struct Rules {
    /// Only products of an odd number of basic factors, which ensures resolution IV.
    bool odd_only;
    /// Try first the columns that make the fewest short words, rather than the earliest.
    bool by_aberration;
  };

  FractionSearch(const EffectModel& model, unsigned columns, Rules rules)
      : columns_(columns), rules_(rules), partners_(model.factors), taken_(columns) {
    taken_[0] = true;
    for (const Effect& effect : model.effects) {
      partners_[std::max(effect.first, effect.second)].push_back(effect.is_main() ? -1
                                                                                  : effect.first);
    }
    constexpr int spare_steps = 100'000;
    steps_left_ = model.factors + spare_steps / static_cast<int>(columns);
  }

  std::optional<Fraction> run() {
    return extend(WordCounts(columns_), 1) ? std::optional(fraction_) : std::nullopt;
  }

 private:
  /// All columns that the factors so far do not span are alike, so only `next_basic` is tried.
  bool extend(const WordCounts& words, unsigned next_basic) {
    if (fraction_.generators.size() == partners_.size()) return true;
    if (steps_left_-- <= 0) return false;
    for (const unsigned column : free_columns(words, next_basic)) {
      toggle(column);
      fraction_.generators.push_back(column);
      if (extend(words.with(column), column == next_basic ? 2 * next_basic : next_basic))
        return true;
      fraction_.generators.pop_back();
      toggle(column);
      if (steps_left_ <= 0) break;
    }
    return false;
  }

  std::vector<unsigned> free_columns(const WordCounts& words, unsigned next_basic) const {
    const std::vector<int>& partners = partners_[fraction_.generators.size()];
    std::vector<unsigned> free;
    for (unsigned column = 1; column <= std::min(next_basic, columns_ - 1); ++column) {
      const auto clashes = [&](int partner) { return taken_[column_of(column, partner)]; };
      const bool is_new = words.of(column)[1] == 0;
      if (is_new && (!rules_.odd_only || std::popcount(column) % 2 == 1) &&
          std::none_of(partners.begin(), partners.end(), clashes))
        free.push_back(column);
    }
    if (!rules_.by_aberration) return free;
    std::stable_sort(free.begin(), free.end(), [&](unsigned a, unsigned b) {
      return std::ranges::lexicographical_compare(words.of(a), words.of(b));
    });
    return free;
  }

  unsigned column_of(unsigned column, int partner) const {
    return partner < 0 ? column : column ^ fraction_.generators[partner];
  }

  void toggle(unsigned column) {
    for (const int partner : partners_[fraction_.generators.size()])
      taken_[column_of(column, partner)].flip();
  }

  unsigned columns_;
  Rules rules_;
  /// For each factor, the earlier ones that it interacts with, and -1 for its main effect.
  std::vector<std::vector<int>> partners_;
  std::vector<bool> taken_;
  Fraction fraction_;
  int steps_left_;
};

std::optional<Fraction> search_fraction(const EffectModel& model, unsigned columns, bool odd_only) {
  if (unsigned(model.parameters()) > columns) return {};
  if (auto found = FractionSearch(model, columns, {odd_only, true}).run()) return found;
  return FractionSearch(model, columns, {odd_only, false}).run();
}

}  // namespace

std::optional<int> Fraction::resolution() const {
  WordCounts words(std::bit_ceil(*std::max_element(generators.begin(), generators.end()) + 1));
  std::optional<int> shortest;
  for (const unsigned generator : generators) {
    const std::span<const double> counts = words.of(generator);
    const auto first = std::find_if(counts.begin(), counts.end(), [](double n) { return n > 0; });
    const int length = static_cast<int>(first - counts.begin()) + 1;
    if (first != counts.end()) shortest = std::min(length, shortest.value_or(length));
    words = words.with(generator);
  }
  return shortest;
}

Matrix Fraction::levels(int runs) const {
  Matrix levels(runs, static_cast<int>(generators.size()));
  for (int j = 0; j < levels.cols(); ++j) {
    for (int run = 0; run < runs; ++run)
      levels(run, j) = std::popcount(~unsigned(run) & generators[j]) % 2 == 0 ? 1 : -1;
  }
  return levels;
}

std::optional<Fraction> find_fraction(const EffectModel& model, int runs) {
  const unsigned columns = 1U << std::min(std::countr_zero(unsigned(runs)), model.factors);
  if (auto found = search_fraction(EffectModel::all_pairs(model.factors), columns, false))
    return found;
  if (2 * unsigned(model.factors) <= columns) {
    if (auto found = search_fraction(model, columns, true)) return found;
  }
  return search_fraction(model, columns, false);
}

}  // namespace varsieve
