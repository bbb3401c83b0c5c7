#include "report/summaries.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "methods/method.hpp"
#include "report/joint_summary.hpp"

namespace varsieve {
namespace {

std::string describe_move(const Value& step) {
  return (step["action"].text() == "add" ? "+" : "-") + step["term"].text();
}

class Summary {
 public:
  explicit Summary(const Value& result)
      : result_(result),
        name_(result["criterion"]["name"].text()),
        label_(criterion_label(name_)),
        logistic_(!result["event"].is_null()),
        several_(result["response"].items().size() > 1),
        joint_(several_ || is_hgic(name_)) {}

  std::string title() const {
    return concat(result_["proved_best"].flag() ? "Best model" : "Model", " for ",
                  describe_response(result_), " by ", label_, ": ",
                  count_of(result_["selected"].texts().size(), "term"), " of ",
                  result_["candidates"].integer());
  }

  std::vector<std::string> facts() const { return {standing(), quality()}; }

  Document write() {
    document_.add(Document::Heading{title()});
    document_.add(Document::Bullets{facts()});
    add_coefficients(document_, result_);
    write_steps();
    write_rivals();
    document_.add(Document::Place{{"models"}});
    write_sizes();
    add_notes(document_, result_);
    return std::move(document_);
  }

 private:
  void section(std::string title, auto block) {
    document_.add(Document::Heading{std::move(title)});
    document_.add(std::move(block));
  }

  /// Differences matter to two decimals, except on the scales of R2 and of the response.
  std::string criterion(double value) const {
    return name_ == "adjr2" || name_ == "gcv" || name_ == "cv" || std::abs(value) > 1e12
               ? figure(value)
               : fixed(value, 2);
  }

  double loss_of(const Value& model) const {
    return model[logistic_ ? "deviance" : "rss"].number();
  }

  std::string quality() const {
    const std::string value =
        concat(label_, " ", criterion(result_["criterion"]["value"].number()));
    const std::string rows = count_of(result_["rows_used"].integer(), "row");
    const double r_squared = result_["r_squared"].number();
    if (!logistic_)
      return concat(value, several_ ? ", total RSS " : ", RSS ", figure(loss_of(result_)),
                    several_ ? ", mean R2 " : ", R2 ", fixed(r_squared, 3), ", on ", rows, ".");
    return concat("Logistic: ", value, ", deviance ", figure(loss_of(result_)), " (",
                  fixed(std::max(100 * r_squared, 0.0), 1), "% explained), on ", rows, " with ",
                  count_of(result_["events"].integer(), "event"), ".",
                  result_["firth"].flag() ? " The coefficients are Firth's." : "");
  }

  std::string allowed_models() const {
    const std::int64_t candidates = result_["candidates"].integer();
    const std::int64_t least = result_["min_size"].integer();
    const std::int64_t most = result_["max_size"].integer();
    const auto kept = std::ssize(result_["kept"].texts());
    const bool hereditary = result_["heredity"].text() != "none";
    const bool any_size = least <= kept && most == candidates;
    std::string text = any_size && !hereditary && candidates > kept + 1
                           ? concat("all 2^", candidates - kept, " models")
                           : "all models";
    if (!any_size) {
      const std::string from = least == most ? "" : least > 0 ? concat(least, " to ") : "up to ";
      text += concat(" of ", from, count_of(most, "term"));
    }
    if (hereditary) text += concat(" with ", result_["heredity"].text(), " heredity");
    if (kept > 0) text += concat(" that hold ", in_words(result_["kept"].texts()));
    return text;
  }

  std::string standing() const {
    if (result_["proved_best"].flag()) return concat("Proved best of ", allowed_models(), ".");
    const double bound = result_["bound"].number();
    if (std::isfinite(bound))
      return concat("Not proved best. No model's ", label_, " is better than ", criterion(bound),
                    ".");
    if (!std::isnan(bound)) return "Not proved best.";
    const std::string& method = result_["method"].text();
    std::vector<std::string> parameters;
    for (const Field& parameter : result_["tuning"].record()) {
      const double value = parameter.value.number();
      if (!std::isnan(value)) parameters.push_back(concat(parameter.name, " ", value));
    }
    const char* automatic = joint_ ? "stepwise" : "exact";
    std::string text = concat("Not proved best: found by ", method == "auto" ? automatic : method,
                              method_named(method).trace != nullptr ? "" : " search",
                              parameters.empty() ? "" : " at ", in_words(parameters), ".");
    if (method_named(method).stochastic) return concat(text, " ", describe_starts(result_));
    if (method_named(method).trace == nullptr) return text;
    return text + (result_["penalized"].flag() ? " The coefficients are penalised."
                   : logistic_                 ? " The coefficients are an unpenalised refit."
                                               : " The coefficients are a least-squares refit.");
  }

  /// A table of models, with the columns that all such tables have in the middle.
  Document::Grid models(Document::Grid::Column first, std::string last) const {
    return {{std::move(first),
             {label_, true},
             {logistic_ ? "Deviance" : "RSS", true},
             {std::move(last)}}};
  }
  void add_model(Document::Grid& grid, std::string first, const Value& model,
                 std::string last) const {
    grid.rows.push_back({std::move(first), criterion(model["criterion"].number()),
                         figure(loss_of(model)), std::move(last)});
  }

  /// These have no F statistics. The automatic method's are a means to an end, and many.
  void write_joint_steps() {
    Document::Grid grid = models({"Size", true}, "Move");
    for (const Value& step : result_["steps"].items())
      add_model(grid, concat(step["size"].integer()), step, describe_move(step));
    if (!grid.rows.empty() && result_["method"].text() != "auto") section("Steps", std::move(grid));
  }

  void write_steps() {
    if (joint_) return write_joint_steps();
    Document::Grid grid = models({logistic_ ? "Chi2" : "F", true}, "Move");
    for (const Value& step : result_["steps"].items()) {
      add_model(grid, fixed(step[logistic_ ? "chi_squared" : "f"].number(), 2), step,
                describe_move(step));
    }
    if (!grid.rows.empty())
      section(concat("Steps (the search chose these moves, so ", logistic_ ? "Chi2" : "F",
                     " tables do not apply)"),
              std::move(grid));
  }

  void write_rivals() {
    const List top = result_["top"].items();
    Document::Grid grid = models({"Behind", true}, "Change of terms");
    for (std::size_t rank = 1; rank < top.size(); ++rank) {
      const double value = top[rank]["criterion"].number();
      const double best = top[0]["criterion"].number();
      add_model(grid,
                value == best ? "tied" : criterion(name_ == "adjr2" ? best - value : value - best),
                top[rank], describe_changes(top[0]["terms"].texts(), top[rank]["terms"].texts()));
    }
    if (!grid.rows.empty())
      section(result_["proved_best"].flag() ? "Nearest rivals" : "Nearest rivals found",
              std::move(grid));
  }

  void write_sizes() {
    Document::Grid grid = models({"Size", true}, "Change from the row above");
    std::vector<std::string> previous;
    for (const Value& model : result_["by_size"].items()) {
      const std::vector<std::string> terms = model["terms"].texts();
      const std::string mark = terms == result_["selected"].texts() ? "* " : "";
      add_model(grid, concat(mark, terms.size()), model, describe_changes(previous, terms));
      previous = terms;
    }
    if (!grid.rows.empty())
      section(result_["proved_best"].flag() ? "Best of each size" : "Best found of each size",
              std::move(grid));
  }

  const Value& result_;
  std::string name_;
  std::string label_;
  bool logistic_;
  bool several_;
  bool joint_;
  Document document_;
};

}  // namespace

std::string selection_title(const Value& result) {
  return Summary(result).title();
}

std::vector<std::string> selection_facts(const Value& result) {
  return Summary(result).facts();
}

void add_coefficients(Document& document, const Value& result) {
  const bool logistic = !result["event"].is_null();
  if (result["response"].items().size() > 1) return add_coefficient_matrix(document, result);
  const Value& errors = result["standard_errors"];
  Document::Grid grid{{{"Term"}, {"Coefficient", true}}};
  if (!errors.is_null()) grid.columns.push_back({"Standard error", true});
  if (logistic) grid.columns.push_back({"Odds ratio", true});
  for (const Field& coefficient : result["coefficients"].record()) {
    grid.rows.push_back({coefficient.name, figure(coefficient.value.number())});
    if (!errors.is_null()) grid.rows.back().push_back(figure(errors[coefficient.name].number()));
    if (logistic)
      grid.rows.back().push_back(grid.rows.size() > 1 ? figure(std::exp(coefficient.value.number()))
                                                      : "");
  }
  document.add(std::move(grid));
}

Document summarize_selection(const Value& result) {
  return Summary(result).write();
}

}  // namespace varsieve
