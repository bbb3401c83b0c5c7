#include "assessment/procedures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "selection/clause.hpp"
#include "selection/prepare_design.hpp"
#include "selection/resolve_options.hpp"
#include "tuning/count_table.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

Procedure make_procedure(const Clause& clause, Options options, OptionStyle style) {
  Procedure procedure{clause.text()};
  for (const auto& [name, value] : clause.settings) {
    if (is_among(name, {"y", "method", "family", "event", "weights", "frequency_weights", "log",
                        "groups", "threads", "time_limit"}))
      throw InputError(concat(quote(name), " must be the same for every method."));
    procedure.has_own_terms |=
        is_among(name, {"keep", "ignore", "categorical", "level_case", "interactions",
                        "interaction", "squares", "square", "split_three_levels"});
  }
  options.method = clause.word;
  options.top = 1;
  const Options shared = options;
  clause.apply_to(OptionSet(options, "select"));
  // Were its own list to replace the shared one, an ignored column could give the response away.
  for (const auto list : {&Options::keep, &Options::ignore, &Options::categorical,
                          &Options::interaction, &Options::square}) {
    for (const std::string& name : shared.*list) {
      if (std::ranges::count(options.*list, name) == 0) (options.*list).push_back(name);
    }
  }
  procedure.options = resolve_with_outer_groups(std::move(options), style);
  return procedure;
}

std::vector<Clause> list_clauses(const AssessmentOptions& options) {
  std::vector<Clause> clauses;
  for (const std::string& text :
       options.method.empty() ? std::vector{options.selection.method} : options.method) {
    for (const Clause& clause : parse_clauses(text)) {
      const bool has_criterion = std::ranges::any_of(
          clause.settings, [](const auto& setting) { return setting.first == "criterion"; });
      if (has_criterion || options.criterion.size() < 2) {
        clauses.push_back(clause);
        continue;
      }
      for (const std::string& criterion : options.criterion)
        clauses.emplace_back(clause).settings.emplace_back("criterion", criterion);
    }
  }
  return clauses;
}

bool have_same_rows(const RowSet& a, const RowSet& b) {
  for (int i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i] != b[i]) return false;
  }
  return a.size() == b.size();
}

}  // namespace

std::vector<Procedure> list_procedures(const AssessmentOptions& options, OptionStyle style) {
  AssessmentOptions checked = options;
  OptionSet(checked).check(style);
  Options shared = options.selection;
  if (options.criterion.size() == 1) shared.criterion = options.criterion[0];
  const std::vector<Clause> clauses = list_clauses(options);
  std::vector<Procedure> procedures;
  for (const Clause& clause : clauses) {
    if (std::ranges::count(procedures, clause.text(), &Procedure::name) > 0) continue;
    try {
      Procedure& procedure = procedures.emplace_back(make_procedure(clause, shared, style));
      for (const std::string& name : options.fold_column) procedure.options.ignore.push_back(name);
    } catch (const InputError& error) {
      if (clauses.size() == 1 && clause.settings.empty()) throw;
      throw InputError(concat("In the method ", quote(clause.text()), ": ", error.what(),
                              " An option for one method goes with it, as in \"tabu starts=5\"."));
    }
  }
  return procedures;
}

void encode_for(std::vector<Procedure>& procedures, const Dataset& data, Job& job) {
  std::shared_ptr<const Design> shared;
  for (Procedure& procedure : procedures) {
    procedure.design = shared && !procedure.has_own_terms
                           ? shared
                           : std::make_shared<Design>(data, procedure.options, job);
    if (!procedure.has_own_terms) shared = procedure.design;
    check_family(*procedure.design, procedure.options, job);
    if (have_same_rows(procedure.design->frame().rows, procedures[0].design->frame().rows))
      continue;
    throw InputError(
        concat("Missing values leave the methods ", quote(procedures[0].name), " and ",
               quote(procedure.name),
               " with different rows, so they cannot be compared. Remove those rows."));
  }
}

void unpack_counts(std::vector<Procedure>& procedures, Job& job) {
  require_declared_counts(*procedures[0].design, job);
  int bundle = 1;
  for (const Procedure& procedure : procedures) {
    const std::optional<int> own = bundle_size(*procedure.design);
    if (!own) return;
    bundle = std::max(bundle, *own);
  }
  std::shared_ptr<const Design> shared;
  for (Procedure& procedure : procedures) {
    procedure.design = shared && !procedure.has_own_terms
                           ? shared
                           : std::make_shared<Design>(procedure.design->unpacked(bundle));
    if (!procedure.has_own_terms) shared = procedure.design;
  }
}

}  // namespace varsieve
