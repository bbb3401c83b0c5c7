#include "inference/rival_search.hpp"

#include <cmath>

#include "base/sequence.hpp"
#include "inference/selectors.hpp"
#include "linear/linear_problem.hpp"
#include "methods/admission.hpp"
#include "methods/walk.hpp"
#include "numeric/householder.hpp"

namespace varsieve::selective {
namespace {

/// How much easier the mark is made, in error variances. Less would shrink the line so far that
/// the bounds weaken, and more would list many models that never win.
constexpr double easing = 1.5;
/// The shrinkage stays this many times above the length at which a column counts as dependent.
constexpr double least_shrinkage = 1e3;
/// A search that fills its list starts again with one this many times as long.
constexpr int growth = 8;
constexpr int most_rivals = 1 << 16;

double least_ratio_of(const Champion& champion, const Settings& settings) {
  const Basis& basis = champion.basis;
  std::vector<int> widths(basis.terms());
  for (int term = 0; term < basis.terms(); ++term) widths[term] = basis.width(term);
  std::sort(widths.begin(), widths.end(), std::greater());
  double least = 1;
  int most_df = 1;
  for (int size = 1; size <= champion.constraints.max_size; ++size) {
    most_df = std::min(most_df + widths[size - 1], settings.inputs.max_df);
    double ratio = 0;  // The charge rises with the rank, up to one that cannot be judged.
    for (int df = most_df; df > 0 && ratio == 0; --df)
      ratio = champion.contest.ratio(champion.contender, {{}, df, size});
    if (ratio > 0) least = std::min(least, ratio);
  }
  return least;
}

}  // namespace

Champion::Champion(const Ground& ground, const Settings& settings, Subset model)
    : constraints(ground.candidates.constraints),
      noise(ground.noise),
      contest(settings, ground.noise),
      basis(ground.basis),
      terms(std::move(model)) {
  if (noise.df > 0) rank = Triangulation(basis.matrix, basis.tolerance).take(0, basis.columns());
  const Fit fit = LinearProblem(basis).fit(terms);
  contender = {{fit.loss, 0, 0, 1}, fit.df, static_cast<int>(terms.size())};
  least_ratio = least_ratio_of(*this, settings);
}

void RivalSearch::spend(double work) {
  if (job_.should_stop()) throw Halted();
  budget_ -= work;
  if (budget_ < 0) throw Unaffordable();
}

Contender RivalSearch::fit(const Subset& model) {
  const Basis& basis = champion_.basis;
  const int rows = basis.matrix.rows();
  basis.copy_to(scratch_, model);
  const int response = scratch_.cols() - 1;
  std::copy_n(question_.contrast.direction.data(), rows, scratch_.append_column());
  spend(1000.0 + 0.5 * rows * response * response);
  Triangulation qr(scratch_, basis.tolerance);
  const int rank = qr.take(0, response);
  const double cross =
      dot(scratch_.col(response) + rank, scratch_.col(response + 1) + rank, rows - rank);
  return {{qr.residual(response), 2 * cross, qr.residual(response + 1), 1},
          rank + 1,
          static_cast<int>(model.size())};
}

std::vector<Subset> RivalSearch::neighbours() const {
  const LinearProblem problem(champion_.basis);
  const Criterion criterion = champion_.contest.criterion(0);
  const Search search{problem, criterion, champion_.constraints, options_};
  Walk walk(search, job_);
  walk.go_to(champion_.terms);
  std::vector<Move> moves = Walk::contenders(walk.additions());
  for (const Move& move : walk.removals()) moves.push_back(move);
  std::vector<Subset> models;
  for (const Move& move : moves) {
    const Candidate model = walk.after(move);
    if (search.constraints.allows(model.terms) && is_minimal(search, model))
      models.push_back(model.terms);
  }
  return models;
}

Basis RivalSearch::shrunk(double factor, Place centre) const {
  Basis basis = champion_.basis;
  Matrix& matrix = basis.matrix;
  const int rows = matrix.rows();
  const double* direction = question_.contrast.direction.data();
  double* response = matrix.col(basis.columns());
  add_scaled(response, centre.offset, direction, rows);
  if (centre.residual_change != 0) {
    scale(response + champion_.rank, std::sqrt(1 + centre.residual_change / champion_.noise.rss()),
          rows - champion_.rank);
  }
  for (int j = 0; j < matrix.cols(); ++j)
    add_scaled(matrix.col(j), (factor - 1) * dot(direction, matrix.col(j), rows), direction, rows);
  for (int term = 0; term < basis.terms(); ++term)
    orthonormalize(matrix.columns(basis.starts[term], basis.width(term)), rows, 0);
  return basis;
}

/// It makes the bound tight at the nearer end of the stretch, for the flattest of those rivals.
double RivalSearch::ridge_without_term(Interval stretch, double ratio) {
  const Basis& basis = champion_.basis;
  if (basis.columns() >= basis.observations) return 0;
  if (!least_curvature_)
    least_curvature_ = fit(toggled(sequence(basis.terms()), question_.term)).rss.curvature;
  const double distance =
      std::abs(stretch.lower + stretch.upper + 2 * question_.contrast.statistic.value);
  return *least_curvature_ * (std::sqrt(ratio) * distance / (stretch.upper - stretch.lower) - 1);
}

std::vector<Subset> RivalSearch::list(const Search& search, Region root, double bar) {
  Leaderboard board(search.criterion, capacity_, false, search.constraints.max_size);
  board.set_bar(bar);
  std::vector<Region> open{std::move(root)};
  Job part = job_.part();
  while (!open.empty()) {
    Exploration outcome = explore(search, board, open.back(), {budget_, budget_}, part);
    spend(outcome.work);
    open.pop_back();
    std::move(outcome.open.rbegin(), outcome.open.rend(), std::back_inserter(open));
    for (const Candidate& model : outcome.found) board.offer(model);
  }
  std::vector<Subset> models;
  for (const Candidate& model : board.top()) models.push_back(model.terms);
  return models;
}

Rivals RivalSearch::run(bool with_term, Interval stretch, double residual_change) {
  const int term = question_.term;
  const bool is_kept = holds(champion_.constraints.kept, term);
  if (is_kept && !with_term) return {};
  const Contender& own = champion_.contender;
  const double loss = own.rss.constant + residual_change;
  // No model fits better than the full one, so a rival's ratio has to leave room for that.
  const double ratio = std::max(champion_.least_ratio,
                                std::min((champion_.noise.rss() + residual_change) / loss, 1.0));
  const double half_squared = std::pow((stretch.upper - stretch.lower) / 2, 2);
  const double variance = loss / (champion_.basis.observations - own.df);
  const double ridge = std::max({ratio * easing * variance / half_squared,
                                 with_term ? 0 : ridge_without_term(stretch, ratio),
                                 std::pow(least_shrinkage * champion_.basis.tolerance, 2)});
  const Basis basis = shrunk(std::sqrt(ridge / (1 + ridge)),
                             {(stretch.lower + stretch.upper) / 2, residual_change});

  const LinearProblem problem(basis);
  const Criterion criterion = champion_.contest.criterion(residual_change);
  const Search search{problem, criterion, champion_.constraints, options_};
  Region root = whole_tree(search);
  root.free[term] = false;
  if (with_term && !is_kept) root.fixed.push_back(term);
  const double bar = criterion.score({loss + ridge * half_squared / ratio, own.df}, own.size);
  Rivals rivals{list(search, std::move(root), bar)};
  rivals.complete = std::ssize(rivals.models) < capacity_;
  if (!rivals.complete) capacity_ *= growth;
  if (capacity_ > most_rivals) throw Unaffordable();
  return rivals;
}

}  // namespace varsieve::selective
