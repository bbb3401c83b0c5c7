#include "multivariate/joint_landscape.hpp"

#include <algorithm>

#include "methods/stochastic/campaign.hpp"
#include "multivariate/prospects.hpp"

namespace varsieve {
namespace {

// Work is in units of about a nanosecond.
constexpr double campaign_budget = 1e9;
/// A scan judges every partner if that takes no more than this, and otherwise the most promising.
constexpr double scan_budget = 5e6;
constexpr int fewest_promising = 2;

class JointLandscape final : public Landscape {
 public:
  explicit JointLandscape(Examiner& examiner)
      : Landscape(examiner.constraints, examiner.data.basis.terms()),
        examiner_(examiner),
        nearby_(examiner.best().verdict) {}

  double work() const override { return examiner_.work() + screening_work_ + 300 * scored(); }

 private:
  Subset reset(const Subset& terms) override {
    Projection model(examiner_.data, constraints().kept);
    for (const int term : terms) {
      if (holds(model.terms(), term)) continue;
      Projection larger = model;
      larger.add(term);
      if (larger.rank() > model.rank()) model = std::move(larger);
    }
    return model.terms();
  }
  void flip(std::span<const int> /*flips*/) override {}

  double evaluate(std::span<const int> flips, int /*size*/) override {
    const Subset terms = after(flips);
    examiner_.learn({&terms, 1}, nearby_);
    return score_known(terms);
  }

  bool scan_quickly(std::span<const int> flips, int size, const Partners& partners,
                    const double& ceiling, const Visitor& visit) override {
    const Subset base = after(flips);
    const auto is_eligible = [&](int term) {
      const int next = has(term) ? size - 1 : size + 1;
      return term >= partners.first && is_plain_partner(term, flips, partners) &&
             next >= constraints().min_size && next <= constraints().max_size;
    };
    Subset tried = promising_additions(base, size, is_eligible);
    std::copy_if(base.begin(), base.end(), std::back_inserter(tried), is_eligible);
    std::sort(tried.begin(), tried.end());
    std::vector<Subset> models;
    for (const int term : tried) models.push_back(toggled(base, term));
    examiner_.learn(models, nearby_);
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (const double score = score_known(models[i]); score < ceiling) visit(tried[i], score);
    }
    return true;
  }

  Subset promising_additions(const Subset& base, int size,
                             const std::function<bool(int)>& eligible) {
    Subset all;
    if (size >= constraints().max_size) return all;
    for (int term = 0; term < terms(); ++term) {
      if (!holds(base, term) && eligible(term)) all.push_back(term);
    }
    const double affordable =
        std::max(scan_budget / examiner_.work_per_model(), 2.0 * fewest_promising);
    if (static_cast<double>(all.size()) <= affordable) return all;

    const JointData& data = examiner_.data;
    const Projection model(data, base);
    const auto build = [&](std::size_t) { return Projection(model); };
    const Verdict verdict = examiner_.examine(1, build, nearby_)[0].verdict;
    if (verdict.score == infinity) return {};
    nearby_ = verdict;
    screening_work_ += 0.1 * terms() * data.responses.rows() * (data.responses.cols() + size);
    Remainders remainders(data, examiner_.criterion.rule().charge);
    const auto metric = examiner_.criterion.metric(model, verdict, examiner_.job);
    return most_promising(remainders.prospects(model, metric, eligible, examiner_.job),
                          static_cast<int>(affordable / 2));
  }

  Subset after(std::span<const int> flips) const {
    Subset terms = position().terms;
    for (const int term : flips) terms = toggled(std::move(terms), term);
    return terms;
  }

  double score_known(const Subset& terms) const {
    const Verdict* verdict = examiner_.known(terms);
    return verdict != nullptr ? verdict->score : infinity;
  }

  Examiner& examiner_;
  /// Of a model near the position, as a start for graphical lassos.
  Verdict nearby_;
  double screening_work_ = 0;
};

}  // namespace

SearchLog wander(Examiner& examiner) {
  const int terms = examiner.data.basis.terms();
  Options options = examiner.options;
  if (options.method == "anneal" && options.stage_lengths.empty()) {
    // Annealing judges each proposal, so it gets as many as the budget pays for.
    const double affordable =
        campaign_budget / examiner.work_per_model() / options.stages.value_or(20);
    options.stage_lengths = {std::max(std::min(affordable, 12.0 * terms), 10.0)};
  }
  note_obstacle(options, examiner.constraints, terms, examiner.job);
  Campaign campaign{options, examiner.constraints,
                    [&] { return std::make_unique<JointLandscape>(examiner); }};
  campaign.budget = campaign_budget;
  if (examiner.best().verdict.score < infinity) campaign.first = examiner.best().terms;
  return campaign.run(examiner.job).log;
}

}  // namespace varsieve
