#include "varsieve/path.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "methods/method.hpp"
#include "selection/logistic_result.hpp"
#include "selection/prepare_design.hpp"
#include "selection/resolve_options.hpp"
#include "summary/design_of.hpp"
#include "summary/requirements.hpp"
#include "tuning/path_request.hpp"

namespace varsieve {
namespace {

/// Names the rows of the coefficient matrix, and returns the row of each of the design's columns.
std::vector<int> lay_out_rows(const Design& design, std::vector<std::string>& names) {
  std::vector<int> rows(design.columns());
  const auto add_term = [&](int term) {
    for (int part = 0; part < design.width(term); ++part) {
      rows[design.first_column(term) + part] = static_cast<int>(names.size());
      names.push_back(design.frame().column_name(design.terms()[term], part));
    }
  };
  for (const auto& [name, term] : design.offered()) {
    if (term < 0) names.push_back(name);
    if (term >= 0) add_term(term);
  }
  for (int term = 0; term < design.response(); ++term) {
    if (design.terms()[term].is_product()) add_term(term);
  }
  std::vector<std::string*> pointers;
  pointers.reserve(names.size());
  for (std::string& name : names) pointers.push_back(&name);
  make_distinct(pointers);
  return rows;
}

/// A term that enters at a knot is still zero there, and shows at the next.
void add_events(const Design& design, const std::vector<int>& before, const std::vector<int>& after,
                CoefficientPath& path) {
  const double here = path.grid.back();
  const double entry = path.knots && path.grid.size() > 1 ? path.grid.rbegin()[1] : here;
  for (const bool enters : {true, false}) {
    std::vector<int> moved;
    std::ranges::set_difference(enters ? after : before, enters ? before : after,
                                std::back_inserter(moved));
    for (const int term : moved)
      path.events.push_back({enters ? entry : here, enters, design.terms()[term].name});
  }
}

std::map<std::string, double> deviations_of(const SparseMatrix& coefficients,
                                            const std::vector<int>& rows, const Blocks& blocks,
                                            const Standardization& scales) {
  std::vector<bool> entered(coefficients.row_names.size());
  for (const int row : coefficients.rows) entered[row] = true;
  std::map<std::string, double> deviations;
  for (int column = 0; column < blocks.columns(); ++column) {
    if (entered[rows[column]])
      deviations[coefficients.row_names[rows[column]]] =
          blocks.width(blocks.of(column)) == 1 ? scales.deviation(column) : 0.5;
  }
  return deviations;
}

void add_coefficients(const LinearFit& fit, const std::vector<int>& rows, CoefficientPath& path) {
  SparseMatrix& matrix = path.coefficients;
  for (std::size_t i = 0; i < fit.columns.size(); ++i) {
    if (fit.values[i] == 0) continue;
    matrix.rows.push_back(rows[fit.columns[i]]);
    matrix.values.push_back(fit.values[i]);
  }
  matrix.starts.push_back(static_cast<int>(matrix.rows.size()));
  path.intercepts.push_back(fit.intercept);
}

CoefficientPath path_of(const Design& design, const Options& options, Job& job) {
  const Method& method = method_named(options.method);
  const std::vector<double> factors = penalty_factors(design, options, job);
  const Blocks blocks(design, method.whole_terms && !options.knots);
  const auto predictors = predictors_for(design, blocks, job);
  WorkingSet set(*predictors);
  PathRequest request = make_request(design, *predictors, factors, options);
  const int max_size = std::min(options.max_size.value_or(design.response()), design.response());
  request.most_blocks = max_size + blocks.count() - design.response();
  const Path traced = method.trace(set, request, job);

  CoefficientPath path{.response = design.frame().variables[0].label(),
                       .method = options.method,
                       .knots = request.wants_knots()};
  const Standardization& scales = predictors->standardization();
  const std::vector<int> rows = lay_out_rows(design, path.coefficients.row_names);
  std::vector<int> before;
  for (const PathPoint& point : traced.points) {
    std::vector<int> terms = terms_of(design, point.columns);
    if (std::ssize(terms) > max_size) break;
    path.grid.push_back(point.level * (options.method == "dantzig" ? design.observations() : 1));
    add_coefficients(point.restored(scales), rows, path);
    add_events(design, before, terms, path);
    path.sizes.push_back(static_cast<int>(terms.size()));
    path.rss.push_back(scales.rss(point.loss));
    path.r_squared.push_back(1 - point.loss / predictors->null_loss());
    path.gaps.push_back(point.gap);
    before = std::move(terms);
  }
  path.deviations = deviations_of(path.coefficients, rows, blocks, scales);
  if (blocks.count() > design.response()) {
    job.note("levels_apart",
             "On this path a factor's levels enter one by one. The lasso on a grid takes them "
             "together.");
  }
  const auto wanted = std::ssize(request.levels(traced.largest));
  const bool reached_end =
      path.knots ? !path.grid.empty() && path.grid.back() == 0 : std::ssize(path.grid) == wanted;
  if (!reached_end && traced.stop == Stop::finished && !traced.saturated) {
    job.note("size_limit_reached", concat("The path ends where it would have more than ",
                                          count_of(max_size, "term"), "."));
  }
  path.classes = design.frame().classes;
  if (design.is_binomial() && !path.grid.empty())
    note_runaway(design, traced.points[path.grid.size() - 1], request, job);
  path.converged = note_convergence(traced, job);
  path.rows_used = design.rows();
  path.notes = job.notes();
  return path;
}

}  // namespace

CoefficientPath path(const Dataset& data, const Options& given, const Context& context) {
  const Options options = resolve_options(given, "path", context.option_style);
  Job job(context, options.threads, options.time_limit);
  return path_of(prepare_design(data, options, job), options, job);
}

CoefficientPath path(const Summary& summary, const Options& given, const Context& context) {
  const OptionStyle style = context.option_style;
  const Options options =
      resolve_options(pooling::with_recipe(summary.contents(), given, style), "path", style);
  require_one_response(options);
  Job job(context, options.threads, options.time_limit);
  return path_of(pooling::design_of(summary.contents(), options, job), options, job);
}

}  // namespace varsieve
