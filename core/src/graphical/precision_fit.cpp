#include "graphical/precision_fit.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "graphical/log_determinant.hpp"
#include "numeric/gram_factor.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

// A column is solved only as closely as the sweep needs: at first to this share of the penalty, and
// then to this share of the last sweep's change. Looser columns cost more sweeps than they save.
constexpr double first_slack = 0.3;
constexpr double slack_share = 0.07;
/// Changes below this are rounding.
constexpr double least_change = 1e-14;

/// The variables that correlations above their penalty connect. These are exactly the blocks of K.
std::vector<PrecisionFit::Block> connected_blocks(const GraphProblem& problem) {
  std::vector<PrecisionFit::Block> blocks;
  std::vector<int> unreached = sequence(problem.size());
  while (!unreached.empty()) {
    std::vector<int> members{unreached.back()};
    unreached.pop_back();
    for (std::size_t next = 0; next < members.size(); ++next) {
      const int j = members[next];
      std::erase_if(unreached, [&](int i) {
        const bool joined =
            std::abs(problem.correlation(i, j)) > problem.roots[i] * problem.roots[j];
        if (joined) members.push_back(i);
        return joined;
      });
    }
    std::sort(members.begin(), members.end());
    blocks.push_back({std::move(members)});
  }
  // Largest first, so that threads finish together.
  std::stable_sort(blocks.begin(), blocks.end(), [](const auto& a, const auto& b) {
    return a.members.size() > b.members.size();
  });
  return blocks;
}

GraphProblem part_of(const GraphProblem& problem, const std::vector<int>& members) {
  const int size = static_cast<int>(members.size());
  GraphProblem part;
  part.correlation.reshape(size, size);
  for (int j = 0; j < size; ++j) {
    const double* source = problem.correlation.col(members[j]);
    for (int i = 0; i < size; ++i) part.correlation(i, j) = source[members[i]];
    part.roots.push_back(problem.roots[members[j]]);
  }
  return part;
}

/// What `start` knows of these variables. Part of a positive definite matrix is positive definite.
DescentState warm_state(const PrecisionFit& start, const std::vector<int>& members) {
  if (start.blocks[0].members == members) return start.blocks[0].state;
  const int size = static_cast<int>(members.size());
  std::vector<int> place(start.precision.size(), -1);
  for (int i = 0; i < size; ++i) place[members[i]] = i;
  DescentState state{Matrix(size, size), std::vector<SparseColumn>(size)};
  for (const auto& [old_members, old] : start.blocks) {
    for (int j = 0; j < old.covariance.cols(); ++j) {
      const int column = place[old_members[j]];
      if (column < 0) continue;
      for (int i = 0; i < old.covariance.rows(); ++i) {
        if (const int row = place[old_members[i]]; row >= 0)
          state.covariance(row, column) = old.covariance(i, j);
      }
      for (const auto& [i, value] : old.regressions[j]) {
        if (const int row = place[old_members[i]]; row >= 0)
          state.regressions[column].push_back({row, value});
      }
    }
  }
  for (int j = 0; j < size; ++j) state.covariance(j, j) = 1;
  return state;
}

/// Solves one connected problem.
class BlockSolver {
 public:
  BlockSolver(const GraphProblem& problem, const GraphAccuracy& accuracy, int threads, Job& job)
      : problem_(problem), accuracy_(accuracy), threads_(threads), job_(job) {}

  /// An empty `state` is a cold start. The result has no blocks.
  PrecisionFit solve(DescentState& state) {
    const double root = *std::min_element(problem_.roots.begin(), problem_.roots.end());
    const double slack = first_slack * std::min(root * root, 1.0);
    // W can stay positive definite only if it is near enough to being within the penalty of R. A
    // warm start may not be, and rough columns may lead a cold one astray.
    for (const double caution : {1.0, 1e-2, 1e-12}) {
      if (caution < 1 || state.regressions.empty()) state = cold_state(problem_);
      if (descend(state, slack * caution)) return std::move(fit_);
    }
    return {.precision = std::vector<SparseColumn>(problem_.size()),
            .loss = infinity,
            .gap = infinity,
            .converged = false};
  }

 private:
  /// Returns false if the state was spoilt.
  bool descend(DescentState& state, double slack) {
    BlockDescent descent(problem_, state, threads_);
    double wanted = accuracy_.tolerance;
    while (true) {
      const std::optional<double> change = descent.sweep(slack, job_);
      if (!change) return false;
      const bool must_end =
          ++fit_.sweeps >= accuracy_.most_sweeps || job_.should_stop() || wanted < least_change;
      const bool settled = *change <= wanted && slack <= wanted && !job_.should_stop();
      slack = std::min(slack, slack_share * *change);
      if (!settled && !must_end) continue;
      fit_.precision = descent.precision();
      measure(state);
      fit_.converged =
          settled && fit_.loss < infinity && fit_.gap <= problem_.size() * accuracy_.tolerance;
      if (fit_.converged || must_end) return true;
      wanted /= 10;
    }
  }

  void measure(const DescentState& state) {
    fit_.loss = fit_.charge = 0;
    for (int j = 0; j < problem_.size(); ++j) {
      for (const auto& [i, value] : fit_.precision[j]) {
        fit_.loss += value * problem_.correlation(i, j);
        if (i != j) fit_.charge += std::abs(value) * problem_.roots[i] * problem_.roots[j];
      }
    }
    const bool abandoned = !accuracy_.certified && job_.should_stop();
    fit_.loss -=
        abandoned ? -infinity : log_determinant(fit_.precision, threads_, job_).value_or(-infinity);
    if (accuracy_.certified) fit_.gap = std::max(fit_.loss + fit_.charge - lower_bound(state), 0.0);
  }

  /// Any W within the penalty of R bounds the objective from below. Putting it on the edge where K
  /// is not zero, as the solution is, leaves a gap of second order.
  double lower_bound(const DescentState& state) const {
    Matrix feasible = state.covariance;
    for (int j = 0; j < problem_.size(); ++j) {
      const double* targets = problem_.correlation.col(j);
      const auto penalty = [&](int i) { return problem_.roots[i] * problem_.roots[j]; };
      for (int i = 0; i < j; ++i)
        feasible(i, j) =
            std::clamp(feasible(i, j), targets[i] - penalty(i), targets[i] + penalty(i));
      for (const auto& [i, value] : fit_.precision[j]) {
        if (value != 0) feasible(i, j) = targets[i] + std::copysign(penalty(i), value);
      }
      feasible(j, j) = 1;
    }
    return problem_.size() + log_determinant(feasible, threads_, job_).value_or(-infinity);
  }

  const GraphProblem& problem_;
  const GraphAccuracy& accuracy_;
  int threads_;
  Job& job_;
  PrecisionFit fit_;
};

}  // namespace

PrecisionFit fit_precision(const GraphProblem& problem, const GraphAccuracy& accuracy,
                           const PrecisionFit* start, Job& job) {
  PrecisionFit fit{std::vector<SparseColumn>(problem.size()), connected_blocks(problem)};
  const auto is_joint = [](const PrecisionFit::Block& block) { return block.members.size() > 1; };
  std::vector<PrecisionFit> parts(std::count_if(fit.blocks.begin(), fit.blocks.end(), is_joint));
  parallel_for(parts.size(), job, [&](std::size_t b) {
    auto& [members, state] = fit.blocks[b];
    if (start != nullptr && !start->blocks.empty()) state = warm_state(*start, members);
    // The largest block is the last to finish.
    const int threads = b == 0 ? job.threads() : 1;
    parts[b] = fit.blocks.size() == 1
                   ? BlockSolver(problem, accuracy, threads, job).solve(state)
                   : BlockSolver(part_of(problem, members), accuracy, threads, job).solve(state);
  });
  parts.resize(fit.blocks.size(), {.precision = {{{0, 1.0}}}, .loss = 1});
  for (std::size_t b = 0; b < parts.size(); ++b) {
    const std::vector<int>& members = fit.blocks[b].members;
    PrecisionFit& part = parts[b];
    for (std::size_t j = 0; j < members.size(); ++j) {
      for (SparseEntry& entry : part.precision[j]) entry.row = members[entry.row];
      fit.precision[members[j]] = std::move(part.precision[j]);
    }
    fit.loss += part.loss;
    fit.charge += part.charge;
    fit.gap += part.gap;
    fit.converged = fit.converged && part.converged;
    fit.sweeps = std::max(fit.sweeps, part.sweeps);
  }
  return fit;
}

PrecisionFit invert_correlation(const Matrix& correlation, Job& job) {
  const int size = correlation.cols();
  const std::optional<double> log_det = log_determinant(correlation, job.threads(), job);
  const std::optional<Matrix> inverse =
      log_det ? symmetric_inverse(correlation, GramFactor::least_pivot) : std::nullopt;
  if (!inverse) return {.loss = infinity, .converged = false};
  return {without_zeros(*inverse), connected_blocks({correlation, std::vector<double>(size)}),
          size + *log_det};
}

std::optional<PrecisionFit> start_from(const Matrix& precision) {
  const int size = precision.cols();
  std::optional<Matrix> covariance = symmetric_inverse(precision, 0);
  if (!covariance) return {};
  std::vector<double> deviations(size);
  for (int j = 0; j < size; ++j) deviations[j] = std::sqrt((*covariance)(j, j));
  DescentState state{std::move(*covariance), without_zeros(precision)};
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i) state.covariance(i, j) /= deviations[i] * deviations[j];
    state.covariance(j, j) = 1;
    SparseColumn& regression = state.regressions[j];
    std::erase_if(regression, [&](const SparseEntry& entry) { return entry.row == j; });
    for (auto& [i, value] : regression) value *= -deviations[i] / (precision(j, j) * deviations[j]);
  }
  PrecisionFit start{std::vector<SparseColumn>(size)};
  start.blocks.push_back({sequence(size), std::move(state)});
  return start;
}

}  // namespace varsieve
