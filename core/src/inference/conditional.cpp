#include <atomic>
#include <cmath>
#include <future>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "inference/findings.hpp"
#include "inference/replay.hpp"
#include "inference/routes.hpp"
#include "inference/selectors.hpp"
#include "inference/simultaneous.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

/// Runs the tests side by side. One may outlast all the others, so with several threads the
/// caller's takes none, and stays free to notice an interrupt.
void run_tests(std::size_t count, Job& job, const std::function<void(std::size_t)>& test) {
  std::atomic<std::size_t> done = 0;
  const auto run_one = [&](std::size_t i) {
    test(i);
    ++done;
  };
  const auto attend = [&] {
    job.should_stop();
    job.report([&] {
      return Progress{static_cast<double>(done) / static_cast<double>(count),
                      concat(done.load(), " of ", count_of(count, "test"))};
    });
  };
  if (job.threads() == 1 || count < 2) return parallel_for(count, 1, run_one, attend);
  // If no thread can start, the default policy leaves the work to `get`.
  auto work = std::async([&] { parallel_for(count, job.threads(), run_one); });
  while (work.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) attend();
  work.get();
}

/// The most steps whose mean of -log(1 - p) is within `rate`.
int forward_stop(const std::vector<TermTest>& tests, double rate) {
  int kept = 0;
  double sum = 0;
  for (int step = 1; step <= std::ssize(tests); ++step) {
    const TermTest& test = tests[step - 1];
    sum -= std::log1p(-(std::isnan(test.p_one_sided) ? test.p_value : test.p_one_sided));
    if (sum <= rate * step) kept = step;
  }
  return kept;
}

class Examination {
 public:
  Examination(const Design& design, const Plan& plan, const Replay& replay, Job& job)
      : design_(design),
        plan_(plan),
        job_(job),
        ground_(replay.ground),
        selector_(*replay.selector),
        model_(selector_.model()) {
    const Noise noise = ground_.noise;
    const int rank = ground_.basis.observations - 1 - noise.df;
    // ForwardStop needs the sequential p-values to be uniform, which the bound would spoil.
    if (plan.route == "auto" && plan.target == "final" && noise.df > 0 && rank > 0)
      simultaneous_.emplace(noise, rank, plan.level);
  }

  void run(Inference& inference) {
    pose_questions();
    run_tests(questions_.size(), job_, [&](std::size_t i) { answer(questions_[i], findings_[i]); });
    std::vector<int> model = model_;
    for (int& term : model) term = ground_.candidates.terms[term];
    publish(design_, model, findings_, inference, job_);
    if (plan_.target == "sequential")
      inference.forward_stop = forward_stop(inference.tests, 1 - plan_.level);
  }

 private:
  void pose_questions() {
    const Basis& basis = ground_.basis;
    if (plan_.target == "sequential") {
      ModelSpan span(basis, ground_.kept());
      for (const int term : std::span(model_).subspan(ground_.kept().size())) {
        span.add(term);
        pose(span, term, static_cast<int>(questions_.size()) + 1);
      }
    } else {
      const ModelSpan span(basis, plan_.target == "full" ? sequence(basis.terms()) : model_);
      for (const int term : model_) pose(span, term, 0);
    }
  }

  void pose(const ModelSpan& span, int term, int step) {
    const Contrast& contrast =
        questions_
            .emplace_back(Question{term, span.contrast(term), step, plan_.condition == "path"})
            .contrast;
    Finding& finding = findings_.emplace_back(
        start_finding(design_, ground_.candidates.terms[term], contrast, job_));
    if (ground_.noise.sigma == 0 || span.rss() <= ground_.basis.exact_rss)
      finding.silence = Silence::exact_fit;
    if (plan_.naive)
      finding.test.p_naive_invalid = naive_p_value(ground_.basis, span, contrast, plan_.sigma);
  }

  void answer(const Question& question, Finding& finding) const {
    if (finding.silence != Silence::none) return;
    try {
      if (job_.should_stop()) throw Halted();
      const Statistic statistic = question.contrast.statistic;
      Trial trial{statistic, ground_.noise, plan_.level, selector_.sign(question)};
      if (simultaneous_) trial.reach = simultaneous_->interval(statistic);
      Verdict verdict = judge(trial, *selector_.event(question, job_));
      finding.narrowed = simultaneous_ && simultaneous_->narrow(statistic, verdict);
      finding.record(verdict);
      if (finding.silence == Silence::none) selector_.complete(question, finding.test);
    } catch (const Halted&) {
      finding.silence = Silence::stopped;
    }
  }

  const Design& design_;
  const Plan& plan_;
  Job& job_;
  const Ground& ground_;
  const Selector& selector_;
  std::vector<int> model_;
  std::optional<Simultaneous> simultaneous_;
  std::vector<Question> questions_;
  std::vector<Finding> findings_;
};

}  // namespace

std::optional<Inference> infer_conditionally(const Design& design, const Plan& plan, Job& job) {
  if (plan.target == "full" && !has_full_model(design)) {
    throw InputError(concat(job.option("target", "full"), " needs more rows than columns. Use ",
                            job.option("target", "final"), "."));
  }
  const std::unique_ptr<Replay> replay = select_for_replay(design, plan, job);
  if (!replay) return {};
  Inference inference;
  inference.route = "conditional";
  inference.procedure = replay->procedure;
  inference.target = plan.target;
  inference.condition = plan.condition;
  inference.sigma = replay->sigma;
  inference.exact = replay->sigma.source != "lasso" && replay->limit_is_fixed;
  try {
    Examination(design, plan, *replay, job).run(inference);
  } catch (const Unaffordable&) {
    return {};
  }
  return inference;
}

}  // namespace varsieve::selective
