#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/assessment_summaries.hpp"
#include "report/inference_summary.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

class ReportSummary {
 public:
  explicit ReportSummary(const Value& result)
      : selection_(result["selection"]),
        inference_(result["inference"]),
        assessment_(result["assessment"]),
        resamples_(result["stability"].is_null() ? assessment_ : result["stability"]),
        notes_(result["notes"].items()) {}

  Document write() {
    write_terms();
    write_certainty();
    write_prediction();
    write_stability();
    add_notes(document_, Record{{"notes", notes_}});
    return std::move(document_);
  }

 private:
  /// Moves a note from the end to where it belongs.
  void say(Document::Bullets& facts, std::string_view code) {
    std::erase_if(notes_, [&](const Value& note) {
      if (note["code"].text() == code) facts.items.push_back(note["message"].text());
      return note["code"].text() == code;
    });
  }

  void write_terms() {
    document_.add(Document::Heading{selection_title(selection_)});
    Document::Bullets facts{selection_facts(selection_)};
    for (const char* code : {"giveaway", "missing_rows"}) say(facts, code);
    document_.add(std::move(facts));
    add_coefficients(document_, selection_);
    document_.add(Document::Place{{"cv", "sizes", "effects", "precision", "trace"}});
  }

  void write_certainty() {
    document_.add(Document::Heading{"How sure"});
    Document::Bullets facts;
    say(facts, "no_tests");
    if (inference_.is_null()) return document_.add(std::move(facts));
    const List tests = inference_["tests"].items();
    const bool same_model = inference_["selected"].texts() == selection_["selected"].texts();
    if (inference_["route"].text() == "conditional") {
      facts.items.push_back(
          tests.empty()
              ? "No term was selected, so there is nothing to test."
              : concat(inference_["exact"].flag() ? "Exact" : "Approximate",
                       " tests that allow for the selection, for independent normal errors."));
    } else {
      facts.items.push_back(concat(
          describe_tests(inference_)[0], " That choice has ",
          same_model      ? "the same terms."
          : tests.empty() ? "no term, so there is nothing to test."
                          : "other terms than the model above, and the tests are of those."));
      Document::Bullets said_above;
      for (const char* code : {"route", "other_model"}) say(said_above, code);
    }
    document_.add(std::move(facts));
    if (!tests.empty()) document_.add(tabulate_tests(tests, inference_["level"].number()));
    document_.add(Document::Place{{"intervals"}});
  }

  std::string describe_error(const char* label, const char* loss) const {
    const List estimates = assessment_["estimates"].items();
    const std::string& method = estimates[0]["method"].text();
    const auto show = [&](std::string_view of, std::string_view estimator) {
      const Value estimate = find_estimate(estimates, of, loss, estimator);
      if (estimate.is_null()) return std::string();
      return rounded(std::string_view(loss) == "squared" ? std::sqrt(estimate["value"].number())
                                                         : estimate["value"].number(),
                     3);
    };
    const std::string& honest = assessment_["estimator"].text();
    if (show(method, honest).empty()) return "";
    return concat(label, " ", show(method, honest), " on held-out rows (", show(method, "training"),
                  " in training), against ", show("intercept", honest), " with no terms.");
  }

  void write_prediction() {
    document_.add(Document::Heading{"How well it predicts"});
    Document::Bullets facts;
    for (const char* code : {"no_error_estimate", "no_better_than_baseline"}) say(facts, code);
    if (!assessment_.is_null()) {
      facts.items.insert(
          facts.items.end(),
          {describe_error("RMSE", "squared"), describe_error("Brier score", "brier"),
           describe_error("AUC", "auc"),
           concat("By ", describe_resampling(assessment_), ", selecting anew in each fold.")});
      std::erase(facts.items, "");
    }
    document_.add(std::move(facts));
    document_.add(Document::Place{{"errors", "residuals"}});
  }

  /// `bmi 100%, bp 96%`.
  std::string list_frequencies(bool selected) const {
    std::vector<std::string> parts;
    for (const Value& record : resamples_["frequencies"].items()) {
      if (record["selected"].flag() == selected)
        parts.push_back(concat(record["term"].text(), " ", percent(record["frequency"].number())));
    }
    if (!selected) parts.resize(std::min<std::size_t>(parts.size(), 3));
    return in_words(parts, 16);
  }

  void write_stability() {
    document_.add(Document::Heading{"How easily the choice could have differed"});
    Document::Bullets facts;
    say(facts, "close_rivals");
    if (const List top = selection_["top"].items();
        top.size() > 1 && std::isfinite(top[0]["criterion"].number())) {
      facts.items.push_back(concat(
          "The nearest rival is ",
          rounded(std::abs(top[1]["criterion"].number() - top[0]["criterion"].number()), 2),
          " behind: ", describe_changes(top[0]["terms"].texts(), top[1]["terms"].texts()), "."));
      if (top[1]["criterion"].number() == top[0]["criterion"].number())
        facts.items.back() =
            concat("A rival ties with it: ",
                   describe_changes(top[0]["terms"].texts(), top[1]["terms"].texts()), ".");
    }
    say(facts, "no_stability");
    if (!resamples_.is_null() && resamples_["resamples"].integer() > 1) {
      const bool from_folds = &resamples_ == &assessment_;
      facts.items.push_back(concat(
          "This very model recurred in ",
          percent(resamples_["procedures"].items()[0]["same_model"].number()), " of ",
          resamples_["resamples"].integer(), " ",
          from_folds ? "folds, which share most of their rows" : name_redraws(resamples_), "."));
      if (const std::string own = list_frequencies(true); !own.empty())
        facts.items.push_back(concat("Chosen again: ", own, "."));
      if (const std::string others = list_frequencies(false); !others.empty())
        facts.items.push_back(concat("Next: ", others, "."));
    }
    document_.add(std::move(facts));
  }

  const Value& selection_;
  const Value& inference_;
  const Value& assessment_;
  /// Those drawn for stability, or failing that the folds.
  const Value& resamples_;
  List notes_;
  Document document_;
};

}  // namespace

Document summarize_report(const Value& result) {
  return ReportSummary(result).write();
}

}  // namespace varsieve
