// Let x be a run's row of the model matrix, and s the part of x that holds one factor, with zeros
// elsewhere. Switching that factor turns x into x - 2s, and multiplies the determinant by 1 + 4g:
//
//     g = s'Vs (1 - x'Vx) - s'Vx (1 - s'Vx).
//
// All three products are kept for every run and factor. An exchange changes V by two outer
// products, so updating them costs about what updating V does, and every move is the best of all.

#include <algorithm>
#include <cmath>

#include "experiments/designs/exchange.hpp"
#include "experiments/designs/information.hpp"
#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

/// Turns one factor's slope into s'u, and adds that factor's share of x'u to `whole`.
VARSIEVE_KERNEL void finish_part(double* part, double* whole, const double* levels, double main,
                                 int runs) {
  for (int i = 0; i < runs; i += simd::width) {
    const Lanes own = *at(levels + i) * main;
    const Lanes shared = *at(levels + i) * *at(part + i);
    *at(part + i) = own + shared;
    *at(whole + i) += own + 0.5 * shared;  // Each interaction comes up under both of its factors.
  }
}

struct FactorProducts {
  /// s'Vx and s'Vs, for each run.
  double* cross;
  double* own;
};

VARSIEVE_KERNEL void update_products(FactorProducts products, double factor, const double* part,
                                     const double* whole, int runs) {
  for (int i = 0; i < runs; i += simd::width) {
    const Lanes scaled = factor * *at(part + i);
    *at(products.cross + i) += scaled * *at(whole + i);
    *at(products.own + i) += scaled * *at(part + i);
  }
}

/// Which switches may be made: those whose ban has ended, and any that beats the record.
struct Bans {
  const double* until;
  double now;
  double record_gain;
};

constexpr double barred = -1;

/// Writes g for each run of one factor, and returns the largest.
VARSIEVE_KERNEL double find_gains(double* gains, FactorProducts products, const double* leverages,
                                  const Bans& bans, int runs) {
  const Lanes none = Lanes{} + barred;
  const double now = bans.now;
  const double record_gain = bans.record_gain;
  Lanes most = none;
  for (int i = 0; i < runs; i += simd::width) {
    const Lanes cross = *at(products.cross + i);
    const Lanes gain = *at(products.own + i) * (1 - *at(leverages + i)) - cross * (1 - cross);
    const Lanes if_banned = gain > record_gain ? gain : none;
    const Lanes allowed = *at(bans.until + i) <= now ? gain : if_banned;
    *at(gains + i) = allowed;
    most = allowed > most ? allowed : most;
  }
  return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
}

class CoordinateSearch {
 public:
  CoordinateSearch(const ExchangeProblem& problem, Stream& stream, Job& job)
      : problem_(problem),
        stream_(stream),
        job_(job),
        runs_(problem.runs),
        factors_(problem.model.factors),
        terms_(factors_),
        levels_(runs_, factors_),
        cross_(runs_, factors_),
        own_(runs_, factors_),
        parts_(runs_, factors_),
        banned_until_(runs_, factors_),
        leverages_(runs_, 1),
        whole_(runs_, 1),
        rows_(problem.model.parameters(), 4),
        weights_(factors_ + 1),
        best_gains_(factors_) {
    for (int j = 0; j < problem.model.size(); ++j) {
      const Effect effect = problem.model.effects[j];
      terms_[effect.first].push_back({j + 1, effect.is_main() ? factors_ : effect.second});
      if (!effect.is_main()) terms_[effect.second].push_back({j + 1, effect.first});
    }
    for (int factor = 0; factor < factors_; ++factor) {
      for (int run = 0; run < runs_; ++run) levels_(run, factor) = stream.sign();
      double* bans = banned_until_.col(factor);
      std::fill(bans + runs_, bans + simd::padded(runs_), infinity);
    }
  }

  Attempt run(int patience) {
    if (!refresh(0)) {
      levels_ = climb(starting_ridge, factors_).levels;
      if (!refresh(0)) return {};
    }
    return climb(0, patience);
  }

 private:
  /// A column of the model matrix that holds some factor, and the other factor in it. A main
  /// effect has the number of factors there.
  struct Term {
    int column;
    int partner;
  };
  struct Cell {
    int run;
    int factor;
  };

  /// Without a ridge, the products must be fresh.
  Attempt climb(double ridge, int patience) {
    if (ridge > 0) refresh(ridge);
    const int moves_per_refresh = 10 * problem_.model.parameters();  // Rounding errors add up.
    const int tenure = 2 + static_cast<int>(std::sqrt(runs_ * factors_) / 2);
    Attempt best{levels_, information_.log_det()};
    for (int idle = 0; idle <= patience && best.score < problem_.bound - log_det_tolerance;) {
      if (++moves_ % 16 == 0 && job_.should_stop()) break;
      if (moves_ % moves_per_refresh == 0 && !refresh(ridge)) break;
      const std::optional<Cell> cell = best_switch(best.score);
      if (!cell) break;
      make_switch(*cell);
      banned_until_(cell->run, cell->factor) = moves_ + 2 + stream_.below(tenure);
      ++idle;
      if (information_.log_det() <= best.score + log_det_tolerance) continue;
      best.levels = levels_;
      best.score = information_.log_det();
      idle = 0;
    }
    return best;
  }

  bool refresh(double ridge) {
    if (!information_.reset(information_of(problem_.prior, problem_.model.columns(levels_)), ridge))
      return false;
    for (Matrix* products : {&cross_, &own_, &leverages_}) products->fill_zero();
    for (int j = 0; j < information_.root().cols(); ++j) absorb({information_.root().col(j), 1});
    return true;
  }

  /// Updates the products for a change in V.
  void absorb(Information::Change change) {
    const double* u = change.vector;
    double* whole = whole_.col(0);
    std::fill_n(whole, runs_, u[0]);
    parts_.fill_zero();
    for (int factor = 0; factor < factors_; ++factor) {
      const std::vector<Term>& terms = terms_[factor];
      for (const Term& term : terms) weights_[term.partner] = u[term.column];
      if (!terms.empty() && terms.back().partner < factors_)
        add_combination(parts_.col(factor), levels_.columns(), weights_.data(), runs_);
      finish_part(parts_.col(factor), whole, levels_.col(factor), weights_[factors_], runs_);
      for (const Term& term : terms) weights_[term.partner] = 0;
    }
    for (int factor = 0; factor < factors_; ++factor)
      update_products(products_of(factor), change.factor, parts_.col(factor), whole, runs_);
    add_squares(leverages_.col(0), change.factor, whole, runs_);
  }

  std::optional<Cell> best_switch(double record) {
    const double record_gain = std::expm1(record - information_.log_det()) / 4 + log_det_tolerance;
    Matrix& gains = parts_;
    for (int factor = 0; factor < factors_; ++factor) {
      const Bans bans{banned_until_.col(factor), static_cast<double>(moves_), record_gain};
      best_gains_[factor] =
          find_gains(gains.col(factor), products_of(factor), leverages_.col(0), bans, runs_);
    }
    const double most = *std::max_element(best_gains_.begin(), best_gains_.end());
    constexpr double nearly_singular = -0.2475;  // It would leave a hundredth of the determinant.
    if (most < nearly_singular) return {};
    const auto first_best = [&](const double* values, int count) {
      const auto is_best = [&](double gain) { return gain >= most - log_det_tolerance; };
      return static_cast<int>(std::find_if(values, values + count, is_best) - values);
    };
    const int factor = first_best(best_gains_.data(), factors_);
    return Cell{first_best(gains.col(factor), runs_), factor};
  }

  void make_switch(Cell cell) {
    const int size = rows_.rows();
    double* x = rows_.col(0);
    double* v_x = rows_.col(1);
    double* z = rows_.col(2);
    double* v_z = rows_.col(3);
    problem_.model.fill_row(x, levels_, cell.run);
    information_.multiply(v_x, x);
    std::copy_n(x, size, z);
    std::copy_n(v_x, size, v_z);
    for (const Term& term : terms_[cell.factor]) {
      z[term.column] = -x[term.column];
      add_scaled(v_z, 2 * z[term.column], information_.inverse().col(term.column), size);
    }
    levels_(cell.run, cell.factor) *= -1;
    restate_run(cell.run, z, v_z);
    for (const Information::Change& change : information_.exchange(x, v_x, z, v_z)) absorb(change);
  }

  /// Sets the products of a run that has the new row z, under V as it stands.
  void restate_run(int run, const double* z, const double* v_z) {
    leverages_(run, 0) = dot(z, v_z, rows_.rows());
    for (int factor = 0; factor < factors_; ++factor) {
      const std::vector<Term>& terms = terms_[factor];
      double cross = 0;
      double own = 0;
      for (auto term = terms.begin(); term != terms.end(); ++term) {
        const double* v = information_.inverse().col(term->column);
        double earlier = 0;
        for (auto other = terms.begin(); other != term; ++other)
          earlier += v[other->column] * z[other->column];
        cross += z[term->column] * v_z[term->column];
        own += v[term->column] + 2 * z[term->column] * earlier;
      }
      cross_(run, factor) = cross;
      own_(run, factor) = own;
    }
  }

  FactorProducts products_of(int factor) { return {cross_.col(factor), own_.col(factor)}; }

  const ExchangeProblem& problem_;
  Stream& stream_;
  Job& job_;
  int runs_;
  int factors_;
  int moves_ = 0;
  std::vector<std::vector<Term>> terms_;
  Information information_;
  // Runs by factors.
  Matrix levels_;
  Matrix cross_;
  Matrix own_;
  Matrix parts_;
  Matrix banned_until_;
  /// x'Vx for each run.
  Matrix leverages_;
  // Scratch space.
  Matrix whole_;
  Matrix rows_;
  std::vector<double> weights_;
  std::vector<double> best_gains_;
};

}  // namespace

Attempt exchange_coordinates(const ExchangeProblem& problem, int patience, Stream& stream,
                             Job& job) {
  return CoordinateSearch(problem, stream, job).run(patience);
}

}  // namespace varsieve
