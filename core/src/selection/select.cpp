#include "varsieve/select.hpp"

#include <cmath>
#include <limits>
#include <set>

#include "base/text.hpp"
#include "linear/linear_problem.hpp"
#include "selection/candidates.hpp"
#include "selection/refit.hpp"
#include "selection/result_notes.hpp"
#include "selection/settings.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::vector<Coefficient> name_coefficients(const Model& model) {
  const Frame frame{{}, model.variables, {}};
  std::vector<Coefficient> coefficients{{"(Intercept)", model.intercept}};
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    for (int j = 0; j < std::ssize(model.coefficients[t]); ++j) {
      coefficients.push_back({frame.column_name(model.terms[t], j), model.coefficients[t][j]});
    }
  }
  std::vector<std::string*> names;
  names.reserve(coefficients.size());
  for (Coefficient& coefficient : coefficients) names.push_back(&coefficient.name);
  make_distinct(names);
  return coefficients;
}

std::vector<std::size_t> rows_left_out(const RowSet& used, std::size_t rows) {
  std::vector<std::size_t> left_out;
  int next = 0;
  for (std::size_t row = 0; left_out.size() + used.size() < rows; ++row) {
    if (next < used.size() && std::size_t(used[next]) == row) {
      ++next;
    } else {
      left_out.push_back(row);
    }
  }
  return left_out;
}

/// Turns what a search found, in numbers of candidates, into what a user reads.
class Presenter {
 public:
  Presenter(const Design& design, const Candidates& candidates, const Search& search)
      : design_(design), candidates_(candidates), search_(search) {}

  Selection present(const SearchResult& found, const Basis& basis, Job& job) const {
    const Refit refit(design_, basis, terms_in(found), job);
    const auto ranked = [&](const Candidate& model) {
      const double rss = refit.rss(in_design(model.terms));
      return RankedModel{names(model.terms), rss, value({rss, model.fit.df}, model.size())};
    };
    Selection selection;
    for (const Candidate& model : found.top) selection.top.push_back(ranked(model));
    for (const auto& model : found.by_size) {
      if (model) selection.by_size.push_back(ranked(*model));
    }
    for (const StepTaken& step : found.steps) {
      const Fit fit{step.move.fit.loss > basis.exact_rss ? step.move.fit.loss : 0,
                    step.move.fit.df};
      selection.steps.push_back({step.move.adds, names({step.move.term})[0], step.size, fit.loss,
                                 value(fit, step.size), step.f});
    }
    selection.model = refit.model(in_design(found.top[0].terms));
    selection.response = selection.model.response.label();
    selection.selected = selection.top[0].terms;
    selection.coefficients = name_coefficients(selection.model);
    selection.criterion = selection.top[0].criterion;
    selection.rss = selection.top[0].rss;
    selection.r_squared = 1 - selection.rss / refit.rss({});
    selection.candidates = search_.problem.terms();
    selection.kept = names(search_.constraints.kept);
    selection.min_size = search_.constraints.min_size;
    selection.max_size = search_.constraints.max_size;
    selection.proved_best = found.proved;
    if (found.bound)
      selection.bound = found.proved ? selection.criterion : bound_value(*found.bound);
    selection.alpha_in = found.alpha_in;
    selection.alpha_out = found.alpha_out;
    return selection;
  }

 private:
  Subset in_design(Subset terms) const {
    for (int& term : terms) term = candidates_.terms[term];
    return terms;
  }

  std::vector<std::string> names(const Subset& terms) const {
    std::vector<std::string> names;
    for (const int term : in_design(terms)) names.push_back(design_.terms()[term].name);
    return names;
  }

  Subset terms_in(const SearchResult& found) const {
    std::set<int> terms;
    for (const Candidate& model : found.top) terms.insert(model.terms.begin(), model.terms.end());
    for (const auto& model : found.by_size) {
      if (model) terms.insert(model->terms.begin(), model->terms.end());
    }
    return in_design({terms.begin(), terms.end()});
  }

  double value(Fit fit, int size) const {
    return search_.criterion.value(search_.criterion.score(fit, size));
  }

  /// Searches give an exact fit a tiny loss, but it is reported with none, so a bound that an exact
  /// fit could reach has to be reported likewise.
  double bound_value(double score) const {
    const int size = search_.constraints.max_size;
    const bool near_exact =
        score <= search_.criterion.score({search_.problem.exact_loss(), size + 1}, size);
    return near_exact ? value({0, 1}, 0) : search_.criterion.value(score);
  }

  const Design& design_;
  const Candidates& candidates_;
  const Search& search_;
};

}  // namespace

Selection select(const Dataset& data, const Options& options, const Context& context) {
  check_options(options, context);
  const Method& method = method_named(options.method);
  Job job(context, options.threads, options.time_limit);

  const Design design(data, options, job);
  Basis basis = make_basis(design, method.coverage, job);
  Candidates candidates = choose_candidates(design, basis, options, job);
  const LinearProblem problem(basis);
  const Settings settings = choose_settings(problem, candidates.constraints, options, job);
  const Criterion criterion(settings.criterion, settings.inputs);
  const Search search{problem, criterion, candidates.constraints, options};

  const SearchResult found = method.run(search, job);
  if (found.top.empty()) {
    job.check_interrupt();
    throw InputError(concat("Found no model that meets the options and that ", problem.rows(),
                            " rows can judge by ", criterion_label(settings.criterion),
                            ". Keep fewer terms, or loosen the limits on size."));
  }
  Job finish({}, options.threads);  // The best model so far is reported even after an interrupt.
  Selection selection = Presenter(design, candidates, search).present(found, basis, finish);
  selection.method = options.method;
  selection.criterion_name = settings.criterion;
  selection.heredity = options.heredity;
  selection.rows_used = design.rows();
  selection.rows_left_out = rows_left_out(design.frame().rows, data.rows());
  note_result(selection, design, settings, found.stop, job);
  selection.notes = job.notes();
  return selection;
}

}  // namespace varsieve
