#include "inference/plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/option_set.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"
#include "model/criterion.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/error.hpp"

namespace varsieve::selective {
namespace {

constexpr int default_steps = 50;

bool has_f_tests(const Options& options) {
  return !options.alpha_in.empty() || !options.alpha_out.empty();
}

bool has_own_penalties(const Options& options) {
  return !options.standardize || !options.penalty_factor.empty() ||
         !options.penalty_factors.empty();
}

/// Whether nothing but the number of steps, or a stop by AIC or BIC, decides the model.
bool can_take_steps(const Options& options) {
  const std::string& criterion = options.criterion;
  return (options.method == "forward" || options.method == "lar") &&
         (criterion == "auto" || criterion == "aic" || criterion == "bic") &&
         options.preset == "none" && options.empty_model != "last" && options.min_size == 0 &&
         !has_f_tests(options) && options.lambdas.empty() && !options.grid_size;
}

class Planner {
 public:
  Planner(const InferenceOptions& options, OptionStyle style) : plan_{options}, style_(style) {}

  Plan run() {
    OptionSet(plan_, "infer").check(style_);
    refuse_joint_models();
    settle_procedure();
    settle_selection();
    settle_route();
    settle_target();
    return plan_;
  }

 private:
  void refuse_joint_models() const {
    const Options& selection = plan_.selection;
    if (selection.y.size() > 1)
      throw InputError("Tests after selection are for one response. Test each on its own.");
    if (is_hgic(selection.criterion)) {
      throw InputError(concat("There are no tests after selection by ",
                              criterion_label(selection.criterion), ". Use ",
                              spell("criterion", "bic"), "."));
    }
  }

  void settle_procedure() {
    Options& selection = plan_.selection;
    const bool asks_for_steps = plan_.steps || plan_.target == "sequential";
    if (asks_for_steps && selection.method == "auto") selection.method = "forward";
    plan_.takes_steps = can_take_steps(selection) && (asks_for_steps || selection.method == "lar");
    require(!asks_for_steps || plan_.takes_steps,
            plan_.steps ? spell("steps") : spell("target", "sequential"),
            concat(spell("method", "forward"), " or ", spell("method", "lar"),
                   ", with no other rule for stopping than the criterion aic or bic"));
    if (plan_.takes_steps && selection.criterion != "auto") plan_.stop = selection.criterion;
  }

  void settle_selection() {
    Options& selection = plan_.selection;
    if (!plan_.sigma) plan_.sigma = selection.sigma;
    require(std::isnormal(std::pow(plan_.sigma.value_or(1), 2)), spell("sigma"), "a value above 0");
    selection.sigma = selection.criterion == "cp" ? plan_.sigma : std::nullopt;
    selection.top = 1;
    selection.all_sizes = false;
    selection = resolve_with_outer_groups(selection, style_);
  }

  void settle_route() {
    const bool conditions =
        plan_.condition != "auto" || plan_.target == "sequential" || plan_.target == "full";
    if (conditions && plan_.route == "auto") plan_.route = "conditional";
    require(!conditions || plan_.route == "conditional",
            plan_.condition != "auto" ? spell("condition") : spell("target", plan_.target),
            spell("route", "conditional"));
    require(
        plan_.selection_share == InferenceOptions().selection_share || plan_.route != "conditional",
        spell("selection_share"),
        concat(spell("route", "split"), " or ", spell("route", "randomize")));
  }

  void settle_target() {
    const std::string& method = plan_.selection.method;
    if (plan_.target == "auto") {
      const bool by_step = plan_.takes_steps && !plan_.stop && plan_.condition != "model";
      plan_.target = by_step ? "sequential" : "final";
    }
    if (plan_.condition == "auto")
      plan_.condition = plan_.target == "sequential" ? "path" : "model";
    require(plan_.target != "sequential" || !plan_.stop, spell("target", "sequential"),
            concat("a fixed number of steps, without ", spell("criterion")));
    require(plan_.target != "full" || method == "lasso", spell("target", "full"),
            spell("method", "lasso"));
    require(plan_.condition != "path" || (method != "auto" && method != "exact"),
            spell("condition", "path"),
            concat("a method that follows one, such as ", spell("method", "forward")));
  }

  std::string spell(std::string_view name, std::string_view value = {}) const {
    return spell_option(style_, name, value);
  }
  static void require(bool met, const std::string& option, const std::string& needs) {
    if (!met) throw InputError(concat(option, " needs ", needs, "."));
  }

  Plan plan_;
  OptionStyle style_;
};

/// Under weak heredity, a greedy search starts by choosing a parent for a kept product.
bool keeps_product(const Design& design) {
  for (int term = 0; term < design.response(); ++term) {
    if (design.is_kept(term) && design.terms()[term].is_product()) return true;
  }
  return false;
}

std::optional<std::string> obstacle_on_path(const Design& design, const Plan& plan) {
  const Options& options = plan.selection;
  if (options.method == "lar" && (!plan.takes_steps || has_own_penalties(options)))
    return "least angle regression is tuned or weighted here";
  if (options.method == "lasso" &&
      (options.lambdas.size() != 1 || options.max_size || options.min_size > 0)) {
    return "the data choose the lasso's penalty";
  }
  if (options.l1_ratio < 1) return "the elastic net has no such test here";
  if (has_free_factor(design)) return "this path does not take a factor's columns one at a time";
  constexpr int most_dense_columns = 2048;
  if (design.is_sparse() && design.columns() > most_dense_columns)
    return "the sparse table is too wide to make dense";
  return {};
}

std::string method_label(const std::string& method) {
  return std::string(method_named(method).label);
}

}  // namespace

Plan make_plan(const InferenceOptions& options, OptionStyle style) {
  return Planner(options, style).run();
}

void check_logistic_plan(const Design& design, const Plan& plan, const Job& job) {
  if (!design.is_binomial() || (!plan.sigma && plan.route != "randomize")) return;
  throw InputError(concat(plan.sigma ? job.option("sigma") : job.option("route", "randomize"),
                          " is for a linear model, and ", quote(design.frame().variables[0].column),
                          " has two values. Leave it out, or pass ",
                          job.option("family", "gaussian"), "."));
}

bool has_free_factor(const Design& design) {
  for (int term = 0; term < design.response(); ++term) {
    if (!design.is_kept(term) && design.width(term) > 1) return true;
  }
  return false;
}

std::optional<std::string> obstacle_to_conditioning(const Design& design, const Plan& plan) {
  const Options& options = plan.selection;
  const std::string& method = options.method;
  const bool is_greedy = method == "forward" || method == "backward" || method == "stepwise";
  if (design.is_binomial()) return "the model is logistic";
  if (design.groups() != nullptr) return "the rows of a group may not be independent";
  if (options.prescreen) return "a pre-screen takes part in the selection";
  if (options.criterion == "cv") return "cross-validation takes part in the selection";
  if (options.preset == "screening" || options.empty_model == "last")
    return "the screening rules take part in the selection";
  if (method == "lar" || method == "lasso") return obstacle_on_path(design, plan);
  if (!is_greedy && method != "auto" && method != "exact")
    return concat("no conditional test is known for ", method_label(method));
  if (has_f_tests(options)) return "F tests steer the search";
  if (is_greedy && options.heredity == "weak" && keeps_product(design))
    return "the search has to choose a parent for a kept product";
  if (method == "auto" && plan.route == "auto" && !plan.sigma && !has_full_model(design))
    return "there are too few rows to estimate sigma from the model with every term";
  return {};
}

int steps_to_take(const Plan& plan, int observations, int free, int kept) {
  const int most_terms = std::min(plan.selection.max_size.value_or(observations), observations - 2);
  return std::max(std::min({plan.steps.value_or(default_steps), free, most_terms - kept}), 0);
}

std::string describe_choice(const Options& options, const std::string& criterion) {
  const std::string label = method_label(options.method);
  if (options.lambdas.size() == 1) return concat(label, " at lambda ", options.lambdas[0]);
  if (has_f_tests(options) && !options.li_lin) return concat(label, " with F tests");
  return concat(label, " by ", criterion == "cv" ? "cross-validation" : criterion_label(criterion));
}

std::string describe_steps(const Plan& plan, int steps) {
  const std::string label = method_label(plan.selection.method);
  if (plan.stop) return concat(label, ", stopped by ", criterion_label(*plan.stop));
  return concat(count_of(steps, "step"), " of ", label);
}

}  // namespace varsieve::selective
