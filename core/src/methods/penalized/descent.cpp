#include "methods/penalized/descent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

constexpr std::size_t remembered_sweeps = 6;
constexpr int most_sweeps = 100'000;

struct Block {
  int first;
  int width;
  Penalty penalty;
};

struct Iterate {
  std::vector<double> coefficients;
  std::vector<double> gradient;
};

bool is_stationary(const Block& block, const double* coefficients, const double* gradient,
                   double noise) {
  return violation(block.penalty, coefficients + block.first, gradient + block.first,
                   block.width) <= solver_tolerance * block.penalty.slope + 2 * noise;
}

/// Under a concave penalty the order of a sweep decides which local minimum is reached, so it comes
/// from the fit and not from the table. Single precision lets equal columns tie.
void put_strongest_first(std::vector<Block>& blocks, const PenalizedFit& fit) {
  const auto strength = [&](const Block& block) {
    const double length = length_of(&fit.coefficients[block.first], block.width) +
                          length_of(&fit.gradient[block.first], block.width);
    return static_cast<float>(length / fit.noise);
  };
  std::stable_sort(blocks.begin(), blocks.end(),
                   [&](const Block& a, const Block& b) { return strength(a) > strength(b); });
}

/// The problem on the blocks in play, whose columns are numbered afresh.
class Reduced {
 public:
  Reduced(const Matrix& gram, std::vector<Block> blocks, Iterate start, double noise, double scale)
      : gram_(gram),
        blocks_(std::move(blocks)),
        size_(gram.cols()),
        noise_(noise),
        rounding_(8 * epsilon * scale),
        start_(start),
        now_(std::move(start)) {
    for (const auto& [first, width, penalty] : blocks_) {
      double most = 0;
      for (int j = first; j < first + width; ++j) {
        double sum = 0;
        for (int i = first; i < first + width; ++i) sum += std::abs(gram(i, j));
        most = std::max(most, sum);
      }
      reaches_.push_back(most > 0 ? 1 / most : 1);
    }
  }

  const std::vector<double>& coefficients() const { return now_.coefficients; }

  void solve(int& sweeps_left, Job& job) {
    std::vector<Iterate> past{now_};
    int since_newton = 0;
    while (sweeps_left-- > 0 && !job.should_stop()) {
      sweep();
      past.push_back(now_);
      if (past.size() < remembered_sweeps) continue;
      if (is_solved()) return;
      extrapolate(past);
      since_newton += remembered_sweeps;
      if (since_newton > size_ / 3 + 10) {  // About what a Newton step costs.
        take_newton_step();
        since_newton = 0;
      }
      past = {now_};
    }
  }

 private:
  bool is_solved() const {
    return std::all_of(blocks_.begin(), blocks_.end(), [&](const Block& block) {
      return is_stationary(block, now_.coefficients.data(), now_.gradient.data(), noise_);
    });
  }

  void move(Iterate& point, int column, double value) const {
    const double change = value - std::exchange(point.coefficients[column], value);
    if (change != 0) add_scaled(point.gradient.data(), -change, gram_.col(column), size_);
  }

  void sweep() {
    std::vector<double> target(size_);
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      const auto& [first, width, penalty] = blocks_[b];
      for (int j = 0; j < width; ++j)
        target[j] = now_.coefficients[first + j] + reaches_[b] * now_.gradient[first + j];
      const double length = length_of(target.data(), width);
      const double shrunk = penalty.times(reaches_[b]).shrink(length);
      // A column that ties with an active one, as its twin does, must not creep in by rounding.
      const double share = shrunk > noise_ ? shrunk / length : 0;
      for (int j = 0; j < width; ++j) move(now_, first + j, share * target[j]);
    }
  }

  /// Up to a constant.
  double objective(const Iterate& point) const {
    double total = 0;
    for (int j = 0; j < size_; ++j) {
      total -= (point.coefficients[j] - start_.coefficients[j]) *
               (point.gradient[j] + start_.gradient[j]) / 2;
    }
    for (const auto& [first, width, penalty] : blocks_)
      total += penalty.value(length_of(&point.coefficients[first], width));
    return total;
  }

  bool accept_if_no_worse(Iterate& point) {
    if (!(objective(point) <= objective(now_) + rounding_)) return false;
    now_ = std::move(point);
    return true;
  }

  /// Tries the mixture of past iterates whose changes come nearest to cancelling. The gradient is
  /// linear in the coefficients, so it is the same mixture of past gradients.
  void extrapolate(const std::vector<Iterate>& past) {
    const int count = static_cast<int>(past.size()) - 1;
    Matrix changes(size_, count);
    for (int k = 0; k < count; ++k) {
      std::copy_n(past[k + 1].coefficients.begin(), size_, changes.col(k));
      add_scaled(changes.col(k), -1, past[k].coefficients.data(), size_);
    }
    Matrix gram(count, count);
    add_gram(gram.columns(), changes.columns(), size_);
    for (int k = 0; k < count; ++k) gram(k, k) *= 1 + 1e-10;  // The changes are nearly parallel.
    if (!cholesky(gram, 0)) return;
    std::vector<double> weights(count, 1.0);
    solve_upper_transposed(gram, weights);
    const double total = dot(weights.data(), weights.data(), count);
    solve_upper(gram, weights);

    Iterate mixed = now_;
    for (int k = 0; k + 1 < count; ++k) {  // As differences from the last, which keeps its zeros.
      const double share = weights[k] / total;
      for (int j = 0; j < size_; ++j) {
        mixed.coefficients[j] += share * (past[k + 1].coefficients[j] - now_.coefficients[j]);
        mixed.gradient[j] += share * (past[k + 1].gradient[j] - now_.gradient[j]);
      }
    }
    accept_if_no_worse(mixed);
  }

  void take_newton_step() {
    // Far from a minimum a concave penalty may leave no Newton step. Without its curvature there is
    // one, to the minimum of a function that lies above the objective.
    std::vector<double> direction = newton_direction(true);
    if (direction.empty()) direction = newton_direction(false);
    constexpr int most_halvings = 40;
    for (int halvings = 0; halvings < most_halvings && !direction.empty(); ++halvings) {
      std::vector<double> values = now_.coefficients;
      add_scaled(values.data(), std::ldexp(1.0, -halvings), direction.data(), size_);
      Iterate moved = now_;
      for (const auto& [first, width, penalty] :
           blocks_) {  // A block that passes zero stays there.
        const bool stops =
            penalty.slope > 0 && dot(&values[first], &now_.coefficients[first], width) < 0;
        for (int j = first; j < first + width; ++j) move(moved, j, stops ? 0 : values[j]);
      }
      if (accept_if_no_worse(moved)) return;
    }
  }

  /// Empty if the Hessian is not positive definite. Blocks at zero stay there.
  std::vector<double> newton_direction(bool concave) const {
    Matrix hessian = gram_;
    std::vector<double> direction(size_);
    for (const auto& [first, width, penalty] : blocks_) {
      const double* values = &now_.coefficients[first];
      const double length = length_of(values, width);
      const double pull = penalty.derivative(length) / length;
      const double along = concave ? penalty.curvature(length) : penalty.ridge;
      const double across = width > 1 ? pull : 0;
      for (int j = 0, at = first; j < width; ++j, ++at) {
        if (length == 0) {
          for (int i = 0; i < size_; ++i) hessian(i, at) = hessian(at, i) = i == at ? 1 : 0;
          continue;
        }
        direction[at] = now_.gradient[at] - pull * values[j];
        hessian(at, at) += across + 1e-12;  // A little more, for dependent columns.
        add_scaled(&hessian(first, at), (along - across) * values[j] / length / length, values,
                   j + 1);
      }
    }
    if (!cholesky(hessian, 0)) return {};
    solve_upper_transposed(hessian, direction);
    solve_upper(hessian, direction);
    return direction;
  }

  const Matrix& gram_;
  std::vector<Block> blocks_;
  /// For each block, the longest safe step: one over a bound on its curvature, which for least
  /// squares is 1.
  std::vector<double> reaches_;
  int size_;
  double noise_;
  /// Of the objective.
  double rounding_;
  Iterate start_;
  Iterate now_;
};

}  // namespace

void Descent::solve(PenalizedFit& fit) {
  for (int sweeps_left = most_sweeps; sweeps_left > 0 && !job_.should_stop();) {
    std::vector<Block> blocks;
    bool solved = true;
    for (int slot = 0, first = 0; slot < std::ssize(fit.penalties); ++slot) {
      const Block block{first, set_.blocks().width(set_.held_blocks()[slot]), fit.penalties[slot]};
      first += block.width;
      solved =
          solved && is_stationary(block, fit.coefficients.data(), fit.gradient.data(), fit.noise);
      constexpr double near_entry = 0.95;
      const bool in_play =
          length_of(&fit.coefficients[block.first], block.width) > 0 ||
          length_of(&fit.gradient[block.first], block.width) > near_entry * block.penalty.slope;
      if (in_play) blocks.push_back(block);
    }
    if (solved) return;

    put_strongest_first(blocks, fit);
    std::vector<int> positions;
    for (Block& block : blocks) {
      const int first = std::exchange(block.first, static_cast<int>(positions.size()));
      for (int j = 0; j < block.width; ++j) positions.push_back(first + j);
    }
    const int size = static_cast<int>(positions.size());
    gram_.reshape(size, size);
    Iterate start;
    for (int j = 0; j < size; ++j) {
      const double* products = set_.products(positions[j]);
      std::transform(positions.begin(), positions.end(), gram_.col(j),
                     [&](int i) { return products[i]; });
      start.coefficients.push_back(fit.coefficients[positions[j]]);
      start.gradient.push_back(fit.gradient[positions[j]]);
    }
    Reduced reduced(gram_, std::move(blocks), std::move(start), fit.noise,
                    set_.predictors().null_loss());
    reduced.solve(sweeps_left, job_);
    for (int j = 0; j < size; ++j) fit.coefficients[positions[j]] = reduced.coefficients()[j];
    set_.find_gradient(fit.coefficients, fit.gradient);
  }
}

}  // namespace varsieve
