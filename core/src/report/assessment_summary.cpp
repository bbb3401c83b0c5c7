#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "report/assessment_summaries.hpp"
#include "report/summaries.hpp"

namespace varsieve {
namespace {

class AssessmentSummary {
 public:
  explicit AssessmentSummary(const Value& result)
      : result_(result),
        procedures_(result["procedures"].items()),
        estimates_(result["estimates"].items()) {}

  Document write() {
    document_.add(Document::Heading{concat("Prediction error for ", describe_response(result_),
                                           ", by ", describe_resampling(result_))});
    const auto resamples = result_["resamples"].integer();
    const std::string rows = count_of(result_["rows_used"].integer(), "row");
    document_.add(Document::Bullets{
        {resamples > 0 ? concat("The whole selection was rerun on ",
                                count_of(resamples, "resample"), " of the ", rows, ".")
                       : concat("The models were selected and fitted on ", rows, "."),
         "The baseline, intercept, uses no term. Training error flatters a model."}});
    write_estimates();
    write_differences();
    document_.add(Document::Place{{"errors"}});
    if (resamples > 1) write_stability();
    add_notes(document_, result_);
    return std::move(document_);
  }

 private:
  void write_estimates() {
    const std::string& estimator = result_["estimator"].text();
    const bool bootstrap = estimator == "632plus";
    Document::Grid grid{
        {{"Method"}, {bootstrap ? ".632+" : "Honest", true}, {"SE", true}, {"Training", true}}};
    if (bootstrap)
      grid.columns.insert(grid.columns.end(),
                          {{"Corrected", true}, {".632", true}, {"Out of bag", true}});
    std::string loss;
    for (const Value& estimate : estimates_) {
      if (estimate["estimator"].text() != estimator) continue;
      if (std::exchange(loss, estimate["loss"].text()) != estimate["loss"].text()) {
        grid.rows.emplace_back(grid.columns.size())[0] = loss_label(loss);
      }
      const std::string& method = estimate["method"].text();
      const auto other = [&](const char* name) {
        return rounded(find_estimate(estimates_, method, loss, name)["value"], 4);
      };
      grid.rows.push_back({"  " + method, rounded(estimate["value"], 4), rounded(estimate["se"], 2),
                           other("training")});
      if (bootstrap)
        grid.rows.back().insert(grid.rows.back().end(),
                                {other("optimism_corrected"), other("632"), other("out_of_bag")});
    }
    document_.add(std::move(grid));
  }

  void write_differences() {
    const std::string& loss = estimates_[0]["loss"].text();
    Document::Grid grid{{{"Difference", true}, {"SE", true}, {"Methods"}}};
    for (const Value& difference : result_["differences"].items()) {
      if (difference["loss"].text() != loss) continue;
      grid.rows.push_back(
          {rounded(difference["value"], 4), rounded(difference["se"], 2),
           concat(difference["method"].text(), " less ", difference["against"].text())});
    }
    document_.add(Document::Heading{concat(loss_label(loss), ", paired on the same rows")});
    document_.add(std::move(grid));
  }

  /// The terms that any method selected, and the commonest of the others.
  Document::Grid tabulate_frequencies() const {
    constexpr std::size_t most_others = 8;
    List records = result_["frequencies"].items();
    std::ranges::stable_sort(records, std::greater(),
                             [](const Value& record) { return record["frequency"].number(); });
    std::map<std::string, std::map<std::string, std::string>> cells;
    std::map<std::string, bool> selected;
    std::vector<std::string> terms;
    for (const Value& record : records) {
      const std::string& term = record["term"].text();
      if (cells[term].empty()) terms.push_back(term);
      selected[term] |= record["selected"].flag();
      cells[term][record["method"].text()] =
          (record["selected"].flag() ? "* " : "") + percent(record["frequency"].number());
    }
    Document::Grid grid{{{"Term"}}};
    for (const Value& procedure : procedures_)
      grid.columns.push_back({procedure["method"].text(), true});
    for (std::size_t others = 0; const std::string& term : terms) {
      if (!selected[term] && ++others > most_others) continue;
      std::vector<std::string>& row = grid.rows.emplace_back(1, term);
      for (const Value& procedure : procedures_)
        row.push_back(cells[term].try_emplace(procedure["method"].text(), "0%").first->second);
    }
    return grid;
  }

  std::string describe_stability(const Value& procedure) const {
    std::string text =
        concat(procedures_.size() > 1 ? procedure["method"].text() + ": the" : "The",
               " whole model recurred in ", percent(procedure["same_model"].number()),
               " of the resamples, which chose ",
               count_of(procedure["distinct_models"].integer(), "different model"), ".");
    const double bound = procedure["false_selection_bound"].number();
    if (std::isnan(bound)) return text;
    const std::vector<std::string> stable = procedure["stable"].texts();
    return concat(text, " Stable at ", percent(result_["threshold"].number()), ": ",
                  stable.empty() ? "no term" : in_words(stable, 20),
                  ". The expected number of false ones is at most ", significant(bound, 2), ".");
  }

  void write_stability() {
    document_.add(Document::Heading{"How often terms were chosen (* in the model from all rows)"});
    if (Document::Grid grid = tabulate_frequencies(); !grid.rows.empty())
      document_.add(std::move(grid));
    Document::Bullets facts;
    for (const Value& procedure : procedures_) facts.items.push_back(describe_stability(procedure));
    document_.add(std::move(facts));
  }

  const Value& result_;
  List procedures_;
  List estimates_;
  Document document_;
};

}  // namespace

std::string describe_resampling(const Value& result) {
  const std::string& kind = result["resample"].text();
  const auto repeats = result["repeats"].integer();
  if (repeats == 0) return "a test table of " + count_of(result["rows_scored"].integer(), "row");
  if (kind == "bootstrap") return "the bootstrap";
  if (kind == "halves") return concat(count_of(repeats, "split"), " into halves");
  if (kind == "loo") return "leaving one out";
  const std::string times = repeats > 1 ? concat(", ", repeats, " times") : "";
  return concat(kind == "cv" ? concat(result["folds"].integer(), "-fold cross-validation")
                             : "holding out rows",
                times);
}

std::string loss_label(const std::string& loss) {
  static const std::map<std::string, std::string> labels{{"squared", "Squared error"},
                                                         {"absolute", "Absolute error"},
                                                         {"log", "Log loss"},
                                                         {"brier", "Brier score"},
                                                         {"misclassification", "Misclassification"},
                                                         {"auc", "AUC"}};
  return labels.at(loss);
}

Value find_estimate(const List& estimates, std::string_view method, std::string_view loss,
                    std::string_view estimator) {
  for (const Value& one : estimates) {
    if (one["method"].text() == method && one["loss"].text() == loss &&
        one["estimator"].text() == estimator)
      return one;
  }
  return {};
}

Document summarize_assessment(const Value& result) {
  return AssessmentSummary(result).write();
}

}  // namespace varsieve
