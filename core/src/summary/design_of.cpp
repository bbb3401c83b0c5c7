#include "summary/design_of.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/text.hpp"
#include "data/complete_rows.hpp"
#include "summary/requirements.hpp"
#include "summary/specimen.hpp"
#include "varsieve/error.hpp"

namespace varsieve::pooling {
namespace {

/// Which columns lacked values. Those that are set aside cost no rows.
std::string account_for_gaps(const Contents& contents) {
  std::vector<std::pair<std::string, int>> gaps;
  for (int j = 0; j < std::ssize(contents.profiles); ++j) {
    const Profile& profile = contents.profiles[j];
    if (profile.missing > 0 && contents.needs_value(profile, j))
      gaps.emplace_back(profile.name, static_cast<int>(profile.missing));
  }
  std::ranges::stable_sort(gaps, std::greater(), &std::pair<std::string, int>::second);
  return gaps.empty() ? "" : " " + describe_gaps(gaps);
}

/// The specimen's notes hold for the whole table, but for those that count rows.
void pass_on_notes(const Contents& contents, const Job& trial, Job& job) {
  const auto weighted = static_cast<int>(contents.rows - contents.weightless_rows);
  note_weightless(static_cast<int>(contents.weightless_rows), job);
  for (const Profile& profile : contents.profiles) {
    if (profile.is_unlisted()) {
      job.note("identifier", concat("Set aside column ", quote(profile.name),
                                    " as an identifier: its texts seldom repeat."));
    }
  }
  for (const Note& note : trial.notes()) {
    const auto is_named = [&](const Profile& profile) {
      return profile.is_unlisted() && note.message.find(quote(profile.name)) != std::string::npos;
    };
    if (note.code == "identifier" && std::ranges::any_of(contents.profiles, is_named)) continue;
    if (note.code != "missing_rows") {
      job.note(note.code, note.message);
    } else if (contents.rows_used() < weighted) {
      job.note(note.code, concat("Using ", contents.rows_used(), " of ", weighted, " rows.",
                                 account_for_gaps(contents)));
    }
  }
}

void check_levels_were_kept(const Contents& contents, const Job& job) {
  for (int j = 0; j < std::ssize(contents.profiles); ++j) {
    const Profile& profile = contents.profiles[j];
    const bool categorical = contents.roles.columns[j].categorical;
    if (!profile.uncoded || (profile.looks_like_identifier() && !categorical)) continue;
    throw RowsNeeded(concat("Column ", quote(profile.name),
                            profile.is_unlisted()
                                ? concat(" has more than ", limits::levels,
                                         " different values, the limit for a factor. Pass ")
                                : concat(" looked like an identifier in its first rows, so its "
                                         "levels were not kept. Pass ",
                                         job.option("categorical", profile.name), " or "),
                            job.option("ignore", profile.name), "."));
  }
}

/// Writes the columns of the specimen's design as blends of the summary's features.
class Translator {
 public:
  Translator(const Contents& contents, const Stratum& stratum, const Dataset& specimen,
             const Design& design, const Job& job)
      : contents_(contents),
        stratum_(stratum),
        design_(design),
        features_(stratum.coding, contents.pairs),
        variables_(design.frame().variables),
        levels_(variables_.size()) {
    const ColumnIndex index(specimen, job);
    for (int v = 0; v < std::ssize(variables_); ++v) {
      const int j = sources_.emplace_back(*index.find(variables_[v].column));
      const Profile& profile = contents.profiles[j];
      const bool is_factor = variables_[v].is_factor();
      if (is_factor != profile.has_levels() || profile.uncoded ||
          variables_[v].log != contents.roles.columns[j].logged)
        refuse(variables_[v].label() + (is_factor ? " as a factor" : ""));
      if (is_factor) match_levels(v, specimen.columns[j]);
    }
  }

  Design translate(Job& job) {
    for (const Term& term : design_.terms()) {
      for (const int v : {term.first, term.second}) {
        if (term.is_product() && !variables_[v].is_factor()) centre(v);
      }
    }
    DigestedRows rows{.weight_unit = stratum_.coding.weight_unit, .folds = contents_.options.folds};
    std::vector<Blend> blends{{{0, 1.0}}};
    const auto add = [&](const Term& term) {
      for (int part = 0; part < design_.frame().width(term); ++part)
        rows.units.push_back(take_unit(blends.emplace_back(blend_of(term, part))));
    };
    std::ranges::for_each(design_.terms(), add);
    for (int j = 0; j < design_.responses(); ++j) add({{}, j});
    rows.parts.resize(stratum_.parts.size());
    parallel_for(rows.parts.size(), job.threads(), [&](std::size_t part) {
      rows.parts[part] = reblend(stratum_.parts[part], blends);
    });
    return design_.digested(std::move(variables_), std::move(rows));
  }

 private:
  [[noreturn]] static void refuse(const std::string& term) {
    throw InputError(concat("The summary was made without ", printable(term),
                            ". Accumulate the rows again, with the options that add it."));
  }

  /// Finds each spelling's level, and each level's share of the weight.
  void match_levels(int v, const Column& spellings) {
    const Frame& frame = design_.frame();
    for (int i = 0; i < frame.rows.size(); ++i) {
      const int row = frame.rows[i];
      levels_[v][spellings.levels[static_cast<int>(spellings[row])]] =
          static_cast<int>(frame.cells[v][row]);
    }
    const Inventory& used = stratum_.coding.inventories[sources_[v]];
    const double total = std::accumulate(used.amounts.begin(), used.amounts.end(), 0.0);
    std::ranges::fill(variables_[v].shares, 0);
    for (std::size_t i = 0; i < used.levels.size(); ++i)
      variables_[v].shares[levels_[v].at(used.levels[i])] += used.amounts[i] / total;
  }

  /// The weighted inner product of two features over all rows.
  double inner_product(int a, int b) const {
    double sum = 0;
    for (const Digest& part : std::span(stratum_.parts).first(contents_.options.folds))
      sum += dot(part.factor.col(a), part.factor.col(b), std::min(a, b) + 1);
    return sum;
  }

  /// Sets how a number is coded inside products.
  void centre(int v) {
    const int j = sources_[v];
    const Coding& coding = stratum_.coding;
    Variable& variable = variables_[v];
    if (variable.half_range) {
      const std::vector<double>& values = coding.inventories[j].values;
      variable.half_range = (values.back() - values.front()) / 2;
      variable.centre = values.front() + *variable.half_range;
    } else {
      variable.centre = coding.origins[j] + inner_product(0, features_.first_of(j)) /
                                                inner_product(0, 0) / coding.scale(j);
    }
  }

  /// As `Frame::read` codes it.
  Blend blend_of(int v, int part, bool in_product) const {
    const Variable& variable = variables_[v];
    if (!variable.is_factor()) {
      return features_.number(sources_[v], in_product ? variable.centre : 0,
                              in_product ? 1 / variable.half_range.value_or(1) : 1);
    }
    return features_.levels(sources_[v], [&](const std::string& spelling) {
      const int level = levels_[v].at(spelling);
      return level == part + 1 ? 1 : level == 0 && in_product ? -1 : 0;
    });
  }

  Blend blend_of(const Term& term, int part) const {
    if (!term.is_product()) return blend_of(term.first, part, false);
    const Roles::Pair pair{sources_[term.first], sources_[term.second]};
    if (!std::ranges::binary_search(contents_.pairs, pair)) refuse(term.name);
    const int run = variables_[term.first].width();
    return features_.product(pair, blend_of(term.first, part % run, true),
                             blend_of(term.second, part / run, true));
  }

  /// Takes the constant out of `blend`, and brings the rest to about unit size.
  DigestedRows::Unit take_unit(Blend& blend) const {
    // A constant column is what is left when features cancel, so rounding is relative to those.
    constexpr double rounding = 1e-12;
    DigestedRows::Unit unit;
    double largest = 0;
    for (auto& [feature, coefficient] : blend) {
      if (feature == 0) unit.shift += std::exchange(coefficient, 0);
      largest = std::max(largest, std::abs(coefficient));
    }
    if (!std::isfinite(largest + unit.shift))
      throw InputError("A product is too large to compute with. Change the units of its columns.");
    if (largest > 0) unit.scale = std::ldexp(1.0, -std::ilogb(largest));
    for (auto& [feature, coefficient] : blend) {
      coefficient *= unit.scale;
      unit.noise += rounding * std::abs(coefficient) * std::sqrt(inner_product(feature, feature));
    }
    return unit;
  }

  const Contents& contents_;
  const Stratum& stratum_;
  const Design& design_;
  Features features_;
  std::vector<Variable> variables_;
  /// For each variable, its column of the table, and the level that each spelling stands for.
  std::vector<int> sources_;
  std::vector<std::unordered_map<std::string, int>> levels_;
};

}  // namespace

Design design_of(const Contents& contents, const Options& options, Job& job) {
  check_options(options, job);
  if (contents.rows == 0) throw InputError("The summary has no rows.");
  for (const int j : contents.roles.responses) {
    const Profile& response = contents.profiles[j];
    if (response.has_levels()) refuse_logistic(response.name, job);
    if (response.filled == 0)
      throw InputError(concat("The response ", quote(response.name), " is empty."));
  }
  require_enough_rows(contents.rows_used(), account_for_gaps(contents));
  check_levels_were_kept(contents, job);
  const Stratum stratum = contents.pooled(job);
  const Dataset specimen = make_specimen(contents, stratum.coding);
  Job trial({.unicode = job.unicode(), .option_style = job.option_style()}, 1);
  const Design design(specimen, options, trial);
  if (design.is_binomial()) refuse_logistic(design.response_at(0).column, job);
  pass_on_notes(contents, trial, job);
  if (options.criterion == "cv" && options.seed != contents.options.selection.seed) {
    job.note("summary_folds", concat("The folds were dealt as the summary was made, with seed ",
                                     contents.options.selection.seed, "."));
  }
  return Translator(contents, stratum, specimen, design, job).translate(job);
}

}  // namespace varsieve::pooling
