#include <cmath>

#include "inference/cell_walk.hpp"
#include "inference/entry_tracer.hpp"
#include "inference/pivot.hpp"
#include "inference/selectors.hpp"
#include "numeric/distributions.hpp"

namespace varsieve::selective {
namespace {

/// Applies the stopping rule of an `EntryRule` to the steps of one run.
class StopWatch {
 public:
  StopWatch(const EntryRule& rule, Noise noise, Place place)
      : rule_(rule), noise_(noise), place_(place) {}

  bool goes_on() const { return steps_ < rule_.steps && failures_ < 2; }
  int steps() const { return steps_; }
  int model_size() const { return failures_ == 2 && steps_ < rule_.steps ? steps_ - 2 : steps_; }

  /// Adds to `conditions` that the step succeeds or fails as it does here.
  void count(const Entry& entry, Conditions& conditions) {
    ++steps_;
    if (!rule_.charge) return;
    const double slope = entry.gain_slope;
    const double gain = entry.gain - slope * place_.offset;
    const Quadratic surplus{gain * gain - *rule_.charge * noise_.sigma * noise_.sigma,
                            2 * gain * slope, slope * slope,
                            noise_.df > 0 ? -*rule_.charge / noise_.df : 0};
    const bool fails = surplus.at(place_) < 0;
    failures_ = fails ? failures_ + 1 : 0;
    conditions.require(
        fails ? Quadratic{-surplus.constant, -surplus.slope, -surplus.curvature, -surplus.residual}
              : surplus);
  }

 private:
  const EntryRule& rule_;
  Noise noise_;
  Place place_;
  int steps_ = 0;
  int failures_ = 0;
};

class EntrySelector final : public Selector {
 public:
  EntrySelector(const Ground& ground, UnitColumns columns, EntryRule rule, Job& job)
      : ground_(ground),
        columns_(std::move(columns)),
        rule_(rule),
        tracer_(ground, columns_, rule.least_angle, job.threads()) {
    StopWatch watch(rule_, ground.noise, {});
    Conditions unused;
    std::optional<Entry> entry = tracer_.next();
    for (; entry && watch.goes_on(); entry = tracer_.next()) {
      if (job.should_stop()) job.give_up("the path was complete");
      watch.count(*entry, unused);
      terms_.push_back(columns_.term_of(entry->column));
      knots_.push_back({entry->score, entry->gain / entry->score,
                        rule.least_angle ? tracer_.least_knot(*entry) : 0});
      tracer_.take(*entry);
    }
    knots_.push_back({entry ? entry->score : 0});
    terms_.resize(watch.model_size());
  }

  std::vector<int> model() const override {
    std::vector<int> model = ground_.kept();
    model.insert(model.end(), terms_.begin(), terms_.end());
    return model;
  }

  std::unique_ptr<Event> event(const Question& question, Job& job) const override {
    EntryTracer line = tracer_.along(question.contrast.direction);
    if (!question.by_path) {
      return std::make_unique<CellWalk>(
          [this, &question, line](Place place) mutable { return run(line, question, place); }, job);
    }
    auto conditions = std::make_unique<Conditions>(run(line, question, {}).conditions);
    const double value = question.contrast.statistic.value;
    conditions->require(0, std::abs(value), std::copysign(1.0, value));
    return conditions;
  }

  void complete(const Question& question, TermTest& test) const override {
    const auto step = std::find(terms_.begin(), terms_.end(), question.term) - terms_.begin();
    if (!rule_.least_angle || step == std::ssize(terms_)) return;
    const Knot& knot = knots_[step];
    const double before = step == 0 ? infinity : knots_[step - 1].value;
    const double after = knots_[step + 1].value;
    const Noise& noise = ground_.noise;
    const Law law({knot.value * knot.scale}, noise, 0);
    const auto spacing = [&](double least) {
      const Interval window{(least - knot.value) * knot.scale, (before - knot.value) * knot.scale};
      return std::exp(log_probability(log_odds_above(law, {window.within(law.support())})));
    };
    test.p_spacing = spacing(knot.least);
    test.p_modified_spacing = spacing(after);
    const double covariance =
        std::pow(knot.scale / noise.sigma, 2) * knot.value * std::max(knot.value - after, 0.0);
    test.p_covariance =
        noise.df > 0 ? f_upper_tail(covariance, 2, noise.df) : std::exp(-covariance);
  }

 private:
  struct Knot {
    double value = 0;
    /// The step's gain over the knot.
    double scale = 0;
    double least = 0;
  };

  /// It ends at the first step that rules the observed model out, so that columns outside that
  /// model seldom cost a pass over the rows.
  Cell run(EntryTracer& line, const Question& question, Place place) const {
    const Goal goal(terms_, question);
    EntryRule rule = rule_;
    if (!rule.charge) rule.steps = goal.length();
    StopWatch watch(rule, ground_.noise, place);
    Cell cell;
    line.restart(place.offset);
    while (watch.goes_on()) {
      const std::optional<Entry> entry = line.next();
      if (!entry) break;
      line.require(*entry, question.by_path, cell.conditions);
      const int step = watch.steps();
      if (step < goal.length() ? !goal.admits(step, columns_.term_of(entry->column))
                               : step == goal.length() + 2) {
        return cell;
      }
      watch.count(*entry, cell.conditions);
      if (watch.goes_on()) line.take(*entry);
    }
    cell.same = watch.model_size() == goal.length();
    return cell;
  }

  const Ground& ground_;
  UnitColumns columns_;
  EntryRule rule_;
  EntryTracer tracer_;
  std::vector<int> terms_;
  /// One for each step, and one for the next.
  std::vector<Knot> knots_;
};

}  // namespace

std::unique_ptr<Selector> entry_selector(const Ground& ground, UnitColumns columns, EntryRule rule,
                                         Job& job) {
  return std::make_unique<EntrySelector>(ground, std::move(columns), rule, job);
}

}  // namespace varsieve::selective
