#include "support/brute_force.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

namespace varsieve::testing {
namespace {

using Precise = std::vector<long double>;

long double inner(const Precise& a, const Precise& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0L);
}

Precise residual_of(Precise column, const std::vector<Precise>& basis) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const Precise& direction : basis) {
      const long double part = inner(column, direction);
      for (std::size_t i = 0; i < column.size(); ++i) column[i] -= part * direction[i];
    }
  }
  return column;
}

void extend(std::vector<Precise>& basis, const Precise& column) {
  Precise rest = residual_of(column, basis);
  const long double length = std::sqrt(inner(rest, rest));
  if (length <= 1e-12 * std::sqrt(inner(column, column))) return;
  for (long double& value : rest) value /= length;
  basis.push_back(rest);
}

Precise product(Precise a, const auto& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] *= b[i];
  return a;
}

/// A factor or a two-valued column has contrasts that sum to zero over its values; other numbers
/// are centred.
std::vector<Precise> centred_columns(const Column& column, const Vector& weights) {
  const Vector cells = cells_of(column);
  const std::set<double> values(cells.begin(), cells.end());
  if (column.kind == Column::Kind::numeric && values.size() > 2) {
    const long double mean = std::inner_product(cells.begin(), cells.end(), weights.begin(), 0.0L) /
                             std::accumulate(weights.begin(), weights.end(), 0.0L);
    Precise centred(cells.begin(), cells.end());
    for (long double& value : centred) value -= mean;
    return {centred};
  }
  std::vector<Precise> contrasts;
  for (auto value = values.begin(); value != std::prev(values.end()); ++value) {
    Precise& contrast = contrasts.emplace_back();
    for (const double cell : cells)
      contrast.push_back((cell == *value ? 1 : 0) - 1.0L / values.size());
  }
  return contrasts;
}

/// By Newton's method, as weighted least squares by Gram-Schmidt, for so long that separated rows
/// add nothing. `basis` spans the model, and it and `y` are multiplied by `roots`.
long double limiting_deviance(const std::vector<Precise>& basis, const Precise& y,
                              const Precise& roots) {
  const std::size_t rows = y.size();
  const auto sign = [&](std::size_t i) { return y[i] > 0 ? 1.0L : -1.0L; };
  const auto deviance = [&](const Precise& log_odds) {
    long double total = 0;
    for (std::size_t i = 0; i < rows; ++i)
      total += 2 * roots[i] * roots[i] * std::log1p(std::exp(-sign(i) * log_odds[i]));
    return total;
  };
  Precise log_odds(rows);
  long double best = deviance(log_odds);
  for (long double gain = 1; gain > 1e-14L * best && best > 1e-3L;) {
    Precise scales(rows);
    Precise target(rows);
    for (std::size_t i = 0; i < rows; ++i) {
      const long double miss = 1 / (1 + std::exp(sign(i) * log_odds[i]));
      scales[i] = std::sqrt(miss * (1 - miss) + 1e-20L);
      target[i] = roots[i] * sign(i) * miss / scales[i];
    }
    std::vector<Precise> weighted;
    for (const Precise& column : basis) extend(weighted, product(column, scales));
    const Precise rest = residual_of(target, weighted);
    gain = 0;
    for (int halvings = 0; halvings < 30 && gain <= 0; ++halvings) {
      Precise next = log_odds;
      for (std::size_t i = 0; i < rows; ++i)
        next[i] += std::ldexp((target[i] - rest[i]) / scales[i] / roots[i], -halvings);
      const long double value = deviance(next);
      if (!(value < best)) continue;
      gain = best - value;
      best = value;
      log_odds = next;
    }
  }
  return best > 1e-3L ? best : 0;  // Overlapping classes cost at least log 2 times a weight.
}

}  // namespace

BruteForce::BruteForce(const Dataset& data, Options options)
    : options_(std::move(options)), rows_(static_cast<int>(data.rows())), weights_(rows_, 1.0) {
  if (options_.weights) weights_ = cells_of(column_of(data, *options_.weights));
  encode(data);
  Precise roots;
  for (const double weight : weights_) roots.push_back(std::sqrt(static_cast<long double>(weight)));
  for (TermColumns& term : terms_) {
    for (Precise& column : term.columns) column = product(column, roots);
  }
  std::vector<Precise> basis;
  extend(basis, roots);
  fits_.resize(Mask{1} << terms_.size());
  roots_ = roots;
  response_ = product(roots, cells_of(column_of(data, "y")));
  enumerate(0, 0, basis, response_);
}

void BruteForce::encode(const Dataset& data) {
  for (const Column& column : data.columns) {
    if (column.name == "y" || column.name == options_.weights) continue;
    terms_.push_back({column.name, centred_columns(column, weights_)});
  }
  const int mains = terms();
  const auto multiply = [&](int a, int b, const std::string& name) {
    TermColumns term{name, {}, options_.heredity == "none" ? 0 : (1U << a) | (1U << b)};
    for (const Precise& left : terms_[a].columns) {
      for (const Precise& right : terms_[b].columns) term.columns.push_back(product(left, right));
    }
    terms_.push_back(term);
  };
  for (int a = 0; a < mains && options_.interactions; ++a) {
    for (int b = a + 1; b < mains; ++b) multiply(a, b, name(a) + ":" + name(b));
  }
  for (int a = 0; a < mains && options_.squares; ++a) multiply(a, a, name(a) + "^2");
  for (int t = 0; t < terms(); ++t) {
    if (std::count(options_.keep.begin(), options_.keep.end(), name(t)) == 0) continue;
    kept_ |= (1U << t) | (options_.heredity == "strong" ? terms_[t].parents : 0);
  }
}

void BruteForce::enumerate(int term, Mask model, std::vector<Precise> basis,
                           const Precise& residual) {
  const Precise rest = residual_of(residual, basis);
  const auto rss = static_cast<double>(is_logistic() ? limiting_deviance(basis, response_, roots_)
                                                     : inner(rest, rest));
  fits_[model] = {model != 0 && rss < 1e-24 * fits_[0].rss ? 0 : rss,
                  static_cast<int>(basis.size())};
  for (; term < terms(); ++term) {
    for (const Precise& column : terms_[term].columns) extend(basis, column);
    enumerate(term + 1, model | (1U << term), basis, rest);
    basis.resize(df(model));
  }
}

double BruteForce::score(Mask model) const {
  const double n = rows_;
  const double k = df(model);
  const double s = std::popcount(model);
  const double misfit = is_logistic() ? rss(model) : n * std::log(rss(model) / n);
  const double m = is_logistic() ? k : k + 1;
  const std::string& name = options_.criterion;
  const auto full = static_cast<Mask>(fits_.size() - 1);
  if (name == "aic") return misfit + 2 * k;
  if (name == "aicc") return n - m > 1 ? misfit + 2 * k + 2 * m * (m + 1) / (n - m - 1) : HUGE_VAL;
  if (name == "gic") return misfit + *options_.penalty * k;
  if (name == "maic") return misfit + 2 * (k - 1) * (k - 1);
  if (name == "cp") return rss(model) / (rss(full) / (n - df(full))) - n + 2 * k;
  if (name == "adjr2") return rss(model) / rss(0) * (n - 1) / (n - k);
  if (name == "gcv") return rss(model) / (n * std::pow(1 - k / n, 2));
  const double log_ways =
      std::lgamma(terms() + 1) - std::lgamma(s + 1) - std::lgamma(terms() - s + 1);
  return misfit + k * std::log(n) + (name == "ebic" ? 2 * options_.ebic_gamma * log_ways : 0);
}

bool BruteForce::is_allowed(Mask model) const {
  for (int t = 0; t < terms(); ++t) {
    const Mask parents = (model >> t & 1U) != 0 ? terms_[t].parents : 0;
    const Mask present = parents & model;
    if (options_.heredity == "weak" ? parents != 0 && present == 0 : present != parents)
      return false;
  }
  const int size = std::popcount(model);
  return (model & kept_) == kept_ && size >= options_.min_size &&
         size <= options_.max_size.value_or(size) && df(model) < rows_;
}

bool BruteForce::is_minimal(Mask model) const {
  for (int t = 0; t < terms(); ++t) {
    if (((model & ~kept_) >> t & 1U) == 0) continue;
    Mask others = model;
    for (int child = 0; child < terms(); ++child)
      others &= ~((terms_[child].parents >> t & 1U) << child);
    if (df(others) == df(others & ~(1U << t))) return false;
  }
  return true;
}

Names BruteForce::names(Mask model) const {
  Names names;
  for (int t = 0; t < terms(); ++t) {
    if ((model >> t & 1U) != 0) names.push_back(name(t));
  }
  return names;
}

std::vector<BruteForce::Entry> BruteForce::ranking() const {
  std::vector<std::pair<double, Mask>> scored;
  for (Mask model = 0; model < fits_.size(); ++model) {
    if (is_allowed(model) && is_minimal(model) && score(model) < HUGE_VAL)
      scored.emplace_back(score(model), model);
  }
  std::sort(scored.begin(), scored.end());
  const bool is_ratio = options_.criterion == "adjr2" || options_.criterion == "gcv";
  for (auto first = scored.begin(); first != scored.end();) {
    const double scale = std::abs(first->first) + (is_ratio ? 0 : rows_);
    const double edge = first->first + (std::isinf(scale) ? 0 : 1e-12 * scale);
    const auto end =
        std::find_if(first, scored.end(), [&](auto entry) { return entry.first > edge; });
    std::sort(first, end, [](auto a, auto b) {
      const Mask differing = a.second ^ b.second;
      if (std::popcount(a.second) != std::popcount(b.second))
        return std::popcount(a.second) < std::popcount(b.second);
      return (a.second & differing & -differing) != 0;
    });
    first = end;
  }
  std::vector<Entry> ranking;
  ranking.reserve(scored.size());
  for (const auto& [value, model] : scored) {
    ranking.push_back(
        {names(model), rss(model), options_.criterion == "adjr2" ? 1 - value : value});
  }
  return ranking;
}

void expect_exact(const Dataset& data, Options options, double tolerance) {
  options.method = "exact";
  const std::vector<BruteForce::Entry> truth = BruteForce(data, options).ranking();
  const Selection found = select(data, options);
  const auto expect_same = [&](const RankedModel& model, const BruteForce::Entry& entry) {
    EXPECT_EQ(model.terms, entry.terms);
    EXPECT_NEAR(model.rss, entry.rss, tolerance * entry.rss);
    if (model.criterion == entry.criterion) return;
    EXPECT_NEAR(model.criterion, entry.criterion,
                tolerance * (found.rows_used + std::abs(entry.criterion)));
  };
  EXPECT_TRUE(found.proved_best);
  EXPECT_EQ(found.selected, truth[0].terms);
  ASSERT_EQ(found.top.size(), std::min<std::size_t>(options.top, truth.size()));
  for (std::size_t rank = 0; rank < found.top.size(); ++rank)
    expect_same(found.top[rank], truth[rank]);

  std::map<std::size_t, const BruteForce::Entry*> by_size;
  for (const auto& entry : truth) by_size.emplace(entry.terms.size(), &entry);
  ASSERT_EQ(found.by_size.size(), options.all_sizes ? by_size.size() : 0);
  for (const RankedModel& model : found.by_size)
    expect_same(model, *by_size.at(model.terms.size()));
}

}  // namespace varsieve::testing
