#include "summary/features.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numeric/householder.hpp"
#include "numeric/kernels.hpp"
#include "varsieve/error.hpp"

namespace varsieve::pooling {

int Coding::width(int column) const {
  const Inventory& held = inventories[column];
  return held.values.size() > 1 ? 1 : std::max(static_cast<int>(held.levels.size()) - 1, 0);
}

double Coding::scale(int column) const {
  const std::vector<double>& values = inventories[column].values;
  return values.size() > 1 ? std::ldexp(1.0, -std::ilogb(values.back() - values.front())) : 1;
}

void Coding::merge(const Coding& other) {
  for (std::size_t j = 0; j < inventories.size(); ++j) {
    if (inventories[j].values.empty()) origins[j] = other.origins[j];
    inventories[j].merge(other.inventories[j]);
  }
  weight_unit = std::max(weight_unit, other.weight_unit);
}

Features::Features(const Coding& coding, std::span<const Roles::Pair> pairs)
    : coding_(coding), pairs_(pairs) {
  int next = 1;
  const auto claim = [&](int width) {
    if (width > static_cast<int>(limits::summary_columns) - next) {
      throw RowsNeeded(concat("With factors and products expanded there are more than ",
                              limits::summary_columns, " columns, the limit for a summary."));
    }
    return std::exchange(next, next + width);
  };
  for (int j = 0; j < std::ssize(coding.inventories); ++j)
    starts_.push_back(claim(coding.width(j)));
  for (const Roles::Pair& pair : pairs) pair_starts_.push_back(claim(width(pair)));
  pair_starts_.push_back(next);
}

int Features::width(Roles::Pair pair) const {
  const auto [a, b] = pair;
  return a == b && coding_.inventories[a].values.empty() ? 0 : coding_.width(a) * coding_.width(b);
}

Blend Features::number(int column, double centre, double factor) const {
  if (coding_.inventories[column].values.empty()) return {};
  Blend blend{{0, (coding_.origins[column] - centre) * factor}};
  if (coding_.width(column) > 0)
    blend.emplace_back(starts_[column], factor / coding_.scale(column));
  return blend;
}

Blend Features::levels(int column,
                       const std::function<double(const std::string&)>& value_of) const {
  const std::vector<std::string>& names = coding_.inventories[column].levels;
  Blend blend;
  const double base = names.empty() ? 0 : value_of(names[0]);
  if (base != 0) blend.emplace_back(0, base);
  for (int level = 1; level < std::ssize(names); ++level) {
    const double step = value_of(names[level]) - base;
    if (step != 0) blend.emplace_back(starts_[column] + level - 1, step);
  }
  return blend;
}

Blend Features::product(Roles::Pair pair, const Blend& first, const Blend& second) const {
  const int start = pair_starts_[std::ranges::lower_bound(pairs_, pair) - pairs_.begin()];
  Blend blend;
  for (const auto& [a, x] : first) {
    for (const auto& [b, y] : second) {
      const int part =
          (b - starts_[pair.second]) * coding_.width(pair.first) + a - starts_[pair.first];
      blend.emplace_back(a == 0 || b == 0 ? a + b : start + part, x * y);
    }
  }
  return blend;
}

void Features::for_each_product(const std::function<void(Roles::Pair, int, int)>& visit) const {
  for (const Roles::Pair& pair : pairs_) {
    const int run = coding_.width(pair.first);
    for (int part = 0; part < width(pair); ++part)
      visit(pair, starts_[pair.first] + part % run, starts_[pair.second] + part / run);
  }
}

std::vector<Blend> Features::express(const Features& wider) const {
  const Coding& goal = wider.coding_;
  std::vector<Blend> blends{{{0, 1.0}}};
  for (int j = 0; j < std::ssize(starts_); ++j) {
    const std::vector<std::string>& names = goal.inventories[j].levels;
    for (int part = 0; part < goal.width(j); ++part) {
      const auto indicator = [&](const std::string& name) { return name == names[part + 1]; };
      blends.push_back(names.empty() ? number(j, goal.origins[j], goal.scale(j))
                                     : levels(j, indicator));
    }
  }
  wider.for_each_product([&](Roles::Pair pair, int a, int b) {
    blends.push_back(product(pair, blends[a], blends[b]));
  });
  return blends;
}

Digest reblend(const Digest& digest, std::span<const Blend> blends, double scale) {
  const int size = static_cast<int>(blends.size());
  Matrix rows(digest.factor.rows(), size);
  for (int j = 0; j < size; ++j) {
    for (const auto& [feature, coefficient] : blends[j])
      add_scaled(rows.col(j), coefficient * scale, digest.factor.col(feature), feature + 1);
  }
  Digest result{Matrix(size, size), digest.rows, digest.observations};
  bool is_triangular = rows.rows() == size;
  for (int j = 0; j < size && is_triangular; ++j)
    is_triangular = std::ranges::all_of(blends[j], [&](auto part) { return part.first <= j; });
  if (is_triangular) {
    result.factor = std::move(rows);
  } else {
    absorb_rows(result.factor, rows);
  }
  return result;
}

}  // namespace varsieve::pooling
