#include "multivariate/enumeration.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numeric/distributions.hpp"

namespace varsieve {
namespace {

/// Whether the residuals of a model with so many columns can have full rank.
bool leaves_room(const JointData& data, int columns) {
  return columns + data.responses.cols() < data.observations();
}

/// Goes depth first through the subsets of the free terms, each once.
class Enumeration {
 public:
  Enumeration(Examiner& examiner, std::vector<int> order, double budget)
      : examiner_(examiner),
        constraints_(examiner.constraints),
        order_(std::move(order)),
        budget_(examiner.work() + budget),
        kept_rank_(Projection(examiner.data, constraints_.kept).rank()),
        total_(count_models(examiner.data.basis.terms(), constraints_, constraints_.max_size)) {}

  bool run() {
    expand(constraints_.kept, 0, -infinity);
    flush();
    return !abandoned_ && !examiner_.job.should_stop();
  }

 private:
  /// Covers `model` with any of the terms from place `first` on. None has a misfit below `floor`.
  void expand(const Subset& model, std::size_t first, double floor) {
    work_ += 100;
    if (constraints_.allows(model) && has_hope(floor, model.size(), model.size()))
      pending_.push_back(model);
    if (pending_.size() == batch) flush();
    if (std::ssize(model) == constraints_.max_size) return;
    for (std::size_t next = first; next < order_.size(); ++next) {
      abandoned_ = abandoned_ || examiner_.work() + work_ > budget_ || examiner_.job.should_stop();
      if (abandoned_) return;
      if (next > first) floor = std::max(floor, floor_of(model, next));
      // Later places offer fewer terms still, so they have no hope either.
      if (!has_hope(floor, model.size() + 1, model.size() + order_.size() - next)) return;
      expand(toggled(model, order_[next]), next + 1, floor);
    }
  }

  double floor_of(Subset model, std::size_t first) {
    const JointData& data = examiner_.data;
    const auto most_columns = static_cast<int>(model.size() + order_.size() - first);
    if (examiner_.criterion.is_penalized() || !leaves_room(data, most_columns)) return -infinity;
    model.insert(model.end(), order_.begin() + static_cast<std::ptrdiff_t>(first), order_.end());
    std::sort(model.begin(), model.end());
    const Projection largest(data, model);
    work_ += largest.work();
    return examiner_.criterion.least_misfit(largest, examiner_.job);
  }

  /// Each term that is not kept adds at least one column to a model that can be listed.
  bool has_hope(double floor, std::size_t smallest, std::size_t largest) const {
    const int kept = static_cast<int>(constraints_.kept.size());
    const int most = std::min(static_cast<int>(largest), constraints_.max_size);
    for (int size = std::max(static_cast<int>(smallest), constraints_.min_size); size <= most;
         ++size) {
      const double least = floor + examiner_.criterion.rule().charge * (kept_rank_ + size - kept);
      if (!is_below(examiner_.ceiling(size), least)) return true;
    }
    return false;
  }

  void flush() {
    examiner_.examine_once(pending_);
    pending_.clear();
    examiner_.job.report([&] {
      const int judged = examiner_.models_judged();
      return Progress{std::min(judged / total_, 1.0), count_of(judged, "model")};
    });
  }

  /// Enough to share among threads, and few enough that bounds stay fresh.
  static constexpr std::size_t batch = 64;

  Examiner& examiner_;
  const Constraints& constraints_;
  std::vector<int> order_;
  double budget_;
  int kept_rank_;
  double total_;
  std::vector<Subset> pending_;
  /// Beyond the examiner's.
  double work_ = 0;
  bool abandoned_ = false;
};

}  // namespace

double count_models(int terms, const Constraints& constraints, int max_size) {
  const int kept = static_cast<int>(constraints.kept.size());
  double count = 0;
  for (int size = kept; size <= max_size; ++size)
    count += std::round(std::exp(log_choose(terms - kept, size - kept)));
  return count;
}

bool can_prune(const Examiner& examiner) {
  return !examiner.criterion.is_penalized() &&
         leaves_room(examiner.data, examiner.data.basis.columns());
}

bool enumerate_models(Examiner& examiner, std::vector<int> leading, double budget) {
  std::vector<bool> listed(examiner.data.basis.terms());
  for (const int term : leading) listed[term] = true;
  for (int term = 0; term < std::ssize(listed); ++term) {
    if (!listed[term]) leading.push_back(term);
  }
  std::erase_if(leading, [&](int term) { return holds(examiner.constraints.kept, term); });
  return Enumeration(examiner, std::move(leading), budget).run();
}

}  // namespace varsieve
