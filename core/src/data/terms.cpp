#include "data/terms.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {
namespace {

using Pair = Roles::Pair;

/// A few whole numbers, each used often, may be labels such as 1 = white, 2 = black, 3 = other.
bool looks_like_code(const Sample& sample, int v) {
  constexpr std::size_t most_codes = 12;
  constexpr std::size_t fewest_rows_per_code = 4;
  const RowSet& rows = sample.frame.rows;
  std::vector<double> codes;
  for (int i = 0; i < rows.size(); ++i) {
    const double value = sample.frame.cells[v][rows[i]];
    if (std::find(codes.begin(), codes.end(), value) != codes.end()) continue;
    if (value != std::trunc(value) || value < 0 || codes.size() == most_codes) return false;
    codes.push_back(value);
  }
  return codes.size() > 2 && codes.size() * fewest_rows_per_code <= std::size_t(rows.size());
}

void note_codes(const Sample& sample, Job& job) {
  std::vector<std::string> names;
  std::string example;
  for (int v = sample.frame.responses; v < std::ssize(sample.sources); ++v) {
    const Variable& variable = sample.frame.variables[v];
    if (variable.is_factor() || !variable.contrast.empty() || sample.frame.cells[v].stored_rows ||
        !looks_like_code(sample, v))
      continue;
    if (names.empty()) example = job.option("categorical", variable.column);
    names.push_back(quote(variable.column));
  }
  if (names.empty()) return;
  job.note("integer_codes", concat("Treated as numbers, though they hold only a few whole values: ",
                                   in_words(names), ". If they are codes, pass ", example, "."));
}

void set_coding(Sample& sample, int v) {
  Variable& variable = sample.frame.variables[v];
  const Extent extent = sample.frame.rows.extents({sample.frame.cells[v]}, 1)[0];
  variable.half_range.reset();
  if (extent.most > extent.least && has_only(sample.frame.cells[v], sample.frame.rows, extent)) {
    variable.half_range = (extent.most - extent.least) / 2;
    variable.centre = extent.least + *variable.half_range;
    return;
  }
  double sum = 0;
  double total_weight = 0;
  for (int i = 0; i < sample.frame.rows.size(); ++i) {
    const double weight = sample.weights.empty() ? 1 : sample.weights[i];
    sum += weight * (sample.frame.cells[v][sample.frame.rows[i]] - extent.least);
    total_weight += weight;
  }
  variable.centre = extent.least + sum / total_weight;
}

void check_expansion(double columns, const Job& job) {
  if (columns <= limits::expanded_columns) return;
  throw InputError(concat("Factors and products would expand to ", shortest(columns),
                          " columns; the limit is ", limits::expanded_columns,
                          ". Ignore some columns, or name the products, as in ",
                          job.option("interaction", "A:B"), "."));
}

/// Pairs of columns as pairs of variables, without those whose columns were set aside.
std::set<Pair> as_variables(const std::vector<Pair>& columns, const Sample& sample) {
  const auto variables_of = [&](int column) {
    const auto [first, end] = std::equal_range(sample.sources.begin() + sample.frame.responses,
                                               sample.sources.end(), column);
    return sequence(static_cast<int>(end - first),
                    static_cast<int>(first - sample.sources.begin()));
  };
  std::set<Pair> pairs;
  for (const auto& [a, b] : columns) {
    for (const int first : variables_of(a)) {
      for (const int second : variables_of(b)) pairs.emplace(first, second);
    }
  }
  return pairs;
}

/// The products to offer, interactions before squares.
std::vector<Pair> list_products(const Sample& sample, const std::vector<Term>& mains,
                                std::set<Pair> pairs, const Options& options) {
  const auto has_square = [&](int v) {
    const Variable& variable = sample.frame.variables[v];
    return !variable.is_factor() && variable.contrast.empty() && !sample.is_two_valued(v);
  };
  for (const auto& [a, b] : pairs) {
    if (a != b || has_square(a)) continue;
    throw InputError(
        concat(quote(sample.frame.variables[a].column),
               " is a factor, is split or has two values, so its square adds nothing."));
  }
  for (auto a = mains.begin(); a != mains.end(); ++a) {
    if (options.squares && has_square(a->first)) pairs.emplace(a->first, a->first);
    for (auto b = a + 1; options.interactions && b != mains.end(); ++b) {
      if (sample.sources[a->first] != sample.sources[b->first])
        pairs.emplace_hint(pairs.end(), a->first, b->first);
    }
  }
  std::vector<Pair> products(pairs.begin(), pairs.end());
  std::stable_partition(products.begin(), products.end(),
                        [](Pair p) { return p.first != p.second; });
  return products;
}

TermList list_main_effects(const Sample& sample, const ColumnIndex& index, const Roles& roles) {
  TermList list;
  int v = sample.frame.responses;
  for (int column = 0; column < std::ssize(roles.columns); ++column) {
    const auto is_variable = [&] {
      return v < std::ssize(sample.sources) && sample.sources[v] == column;
    };
    const bool offered = roles.is_predictor(column) && !roles.columns[column].ignored;
    if (offered && !is_variable()) list.offered.emplace_back(index.name(column), -1);
    for (; is_variable(); ++v) {
      if (!offered) continue;
      list.offered.emplace_back(index.name(column), std::ssize(list.terms));
      list.terms.push_back({sample.frame.variables[v].label(), v});
      list.kept.push_back(roles.columns[column].kept);
    }
  }
  return list;
}

double count_columns(const Frame& frame, const std::vector<Term>& terms, bool with_all_pairs) {
  double sum = 0;
  double squares = 0;
  for (const Term& term : terms) {
    const double width = frame.width(term);
    sum += width;
    squares += width * width;
  }
  return sum + (with_all_pairs ? (sum * sum - squares) / 2 : 0);
}

}  // namespace

TermList list_terms(Sample& sample, const ColumnIndex& index, const Roles& roles,
                    const Options& options, Job& job) {
  const std::vector<Variable>& variables = sample.frame.variables;
  TermList list = list_main_effects(sample, index, roles);
  check_expansion(count_columns(sample.frame, list.terms, options.interactions), job);
  note_codes(sample, job);

  const std::set<Pair> kept = as_variables(roles.kept_products, sample);
  const std::set<Pair> ignored = as_variables(roles.ignored_products, sample);
  for (const Pair& pair :
       list_products(sample, list.terms, as_variables(roles.products, sample), options)) {
    if (ignored.contains(pair)) continue;
    const auto [a, b] = pair;
    const std::string tail = a == b ? "^2" : ":" + variables[b].label();
    list.terms.push_back({variables[a].label() + tail, a, b});
    list.kept.push_back(kept.contains(pair));
  }
  check_expansion(count_columns(sample.frame, list.terms, false), job);
  set_codings(sample, list.terms);
  if ((!list.terms.empty() && list.terms.back().is_product()) || !options.log.empty() ||
      options.split_three_levels) {
    std::vector<std::string*> names;
    for (Term& term : list.terms) names.push_back(&term.name);
    make_distinct(names);
  }
  return list;
}

void set_codings(Sample& sample, const std::vector<Term>& terms) {
  std::set<int> multiplied;
  for (const Term& term : terms) {
    if (term.is_product()) multiplied.insert({term.first, term.second});
  }
  for (const int v : multiplied) {
    const Variable& variable = sample.frame.variables[v];
    if (!variable.is_factor() && variable.contrast.empty()) set_coding(sample, v);
  }
}

void make_distinct(const std::vector<std::string*>& names) {
  std::unordered_set<std::string_view> taken(2 * names.size());
  for (std::string* name : names) {
    while (!taken.insert(*name).second) *name += "'";
  }
}

}  // namespace varsieve
