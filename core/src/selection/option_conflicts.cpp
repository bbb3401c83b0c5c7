#include "selection/option_conflicts.hpp"

#include <cmath>

#include "base/text.hpp"
#include "methods/method.hpp"
#include "selection/joint_selection.hpp"
#include "varsieve/error.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve {
namespace {

class Compatibility {
 public:
  Compatibility(const Options& options, OptionStyle style)
      : options_(options), method_(method_named(options.method)), style_(style) {}

  void check_paths() const {
    const Options& o = options_;
    const bool on_path = method_.trace != nullptr && !o.li_lin;
    const bool dantzig = o.method == "dantzig";
    const bool concave = o.method == "scad" || o.method == "mcp";
    const std::string a_path = "a path method, such as " + method("lasso");
    require(o.event.has_value(), "event", o.family != "gaussian", spell("family", "binomial"));
    require(o.frequency_weights, "frequency_weights", o.weights.has_value(), spell("weights"));
    require(!o.lambdas.empty(), "lambdas", on_path && !dantzig && !o.knots, a_path + ", on a grid");
    require(!o.deltas.empty(), "deltas", dantzig, method("dantzig"));
    const bool own_grid = on_path && o.lambdas.empty() && o.deltas.empty() && !o.knots;
    require(o.grid_size.has_value(), "grid_size", own_grid, a_path + ", and no other grid");
    require(o.grid_ratio.has_value(), "grid_ratio", own_grid && o.grid_size,
            a_path + ", on an automatic grid");
    require(o.knots, "knots",
            o.method == "lasso" || o.method == "lar" || (dantzig && o.deltas.empty()),
            method("lasso"));
    require(!o.standardize, "standardize", on_path, a_path);
    require(o.l1_ratio < 1, "l1_ratio", on_path && method_.whole_terms && !o.knots,
            method("lasso") + " on a grid");
    require(o.concavity.has_value(), "concavity", concave, method("scad") + " or " + method("mcp"));
    const double least = o.method == "scad" ? 2 : 1;
    require(o.concavity.has_value(), "concavity", o.concavity > least,
            concat("a value above ", least, " for ", o.method));
    require(!o.penalty_factor.empty(), "penalty_factor", method_.trace != nullptr, a_path);
    require(!o.penalty_factors.empty(), "penalty_factors", method_.trace != nullptr, a_path);
  }

  void check_ranking() const {
    const Options& o = options_;
    const bool tests = !o.alpha_in.empty() || !o.alpha_out.empty();
    require(!o.alpha_in.empty(), "alpha_in", method_.tests_in || o.li_lin,
            method("forward") + " or " + method("stepwise"));
    require(!o.alpha_out.empty(), "alpha_out", method_.tests_out || o.li_lin,
            method("backward") + " or " + method("stepwise"));
    require(o.proof_work != Options().proof_work, "proof_work", o.method == "auto", method("auto"));
    require(o.along_path, "along_path", tests, spell("alpha_in") + " or " + spell("alpha_out"));
    require(o.penalty.has_value(), "penalty", o.criterion == "gic", spell("criterion", "gic"));
    require(o.sigma.has_value(), "sigma", o.criterion == "cp", spell("criterion", "cp"));
    require(o.sigma.has_value(), "sigma", std::isnormal(std::pow(o.sigma.value_or(1), 2)),
            "a value above 0");
    require(o.max_size.has_value(), "min_size", o.min_size <= o.max_size,
            "a value no larger than " + spell("max_size"));
    require(o.heredity != "none", "heredity", method_.trace == nullptr,
            "a subset search, such as " + method("exact"));
    require(o.empty_model == "last", "empty_model", proposes_models(o),
            "a greedy or path method; otherwise use " + spell("min_size", "1"));
  }

  void check_joint() const {
    const Options& o = options_;
    const bool hgic = is_hgic(o.criterion) || (o.criterion == "auto" && o.y.size() > 1);
    const std::string an_hgic =
        "several responses and " + spell("criterion", "hgic2") + " or hgic1";
    require(o.hgic_penalty.has_value(), "hgic_penalty", hgic, an_hgic);
    require(o.hgic_charge.has_value(), "hgic_charge", hgic, an_hgic);
    if (!is_joint(o)) return;
    if (o.y.size() > limits::graph_variables) {
      throw InputError(concat("There are ", o.y.size(), " responses; the limit is ",
                              limits::graph_variables, "."));
    }
    const auto refuse = [&](bool given, const std::string& option, const std::string& remedy) {
      if (given)
        throw InputError(concat(option, " needs one response",
                                hgic && o.y.size() < 2 ? ", and a criterion made for one" : "",
                                ". ", remedy, "."));
    };
    refuse(method_.trace != nullptr, method(o.method), "Use " + method("auto"));
    refuse(o.preset == "screening", spell("preset", o.preset), "Leave it out");
    refuse(!hgic && o.criterion != "aic" && o.criterion != "bic" && o.criterion != "gic" &&
               o.criterion != "cp",
           spell("criterion", o.criterion), "For several, use hgic2, hgic1, aic, bic, gic or cp");
    refuse(o.family == "binomial" || o.event || o.firth, "A logistic model",
           "Several are fitted by least squares. For counts of two outcomes, give each outcome its "
           "own row, with the count as a frequency weight");
    refuse(!o.alpha_in.empty() || !o.alpha_out.empty(), "Selection by F tests",
           "Let the criterion decide");
    refuse(o.sigma.has_value(), spell("sigma"), "For several, Cp estimates their covariance");
    refuse(o.empty_model == "last", spell("empty_model", "last"), "Use " + spell("min_size", "1"));
    require(o.penalty.has_value(), "penalty", !hgic,
            concat(spell("criterion", "gic"), ". HGIC has ", spell("hgic_penalty"), " and ",
                   spell("hgic_charge")));
  }

  void check_stochastic() const {
    const Options& o = options_;
    const Options plain;
    const auto belongs = [&](bool given, std::string_view option, std::string_view owner) {
      require(given, option, o.method == owner, method(owner));
    };
    const std::string stochastic = "a stochastic search, such as " + method("tabu");
    require(o.preset == "textbook", "preset", method_.stochastic, stochastic);
    require(o.starts.has_value(), "starts", method_.stochastic, stochastic);
    require(o.neighbourhood != plain.neighbourhood, "neighbourhood", method_.stochastic,
            stochastic);
    require(o.moves.has_value(), "moves", o.method == "local" || o.method == "tabu",
            method("local") + " or " + method("tabu"));
    belongs(o.improvement != plain.improvement, "improvement", "local");
    belongs(o.tenure.has_value(), "tenure", "tabu");
    belongs(!o.aspiration, "aspiration", "tabu");
    belongs(o.cooling != plain.cooling, "cooling", "anneal");
    belongs(o.temperature.has_value(), "temperature", "anneal");
    belongs(o.cooling_rate.has_value(), "cooling_rate", "anneal");
    require(o.cooling_rate.has_value(), "cooling_rate", o.cooling == "geometric",
            spell("cooling", "geometric"));
    belongs(o.stages.has_value(), "stages", "anneal");
    belongs(!o.stage_lengths.empty(), "stage_lengths", "anneal");
    belongs(o.population.has_value(), "population", "genetic");
    belongs(o.generations.has_value(), "generations", "genetic");
    belongs(o.parents != plain.parents, "parents", "genetic");
    belongs(o.crossover != plain.crossover, "crossover", "genetic");
    belongs(o.mutation.has_value(), "mutation", "genetic");
    belongs(o.elite.has_value(), "elite", "genetic");
  }

  void check_tuning() const {
    const Options& o = options_;
    const Options plain;
    const bool dantzig = o.method == "dantzig" && o.coefficients == "refit";
    const std::string gauss = method("dantzig") + " with refitted coefficients";
    const std::string cv = spell("criterion", "cv");
    require(o.coefficients == "penalized", "coefficients", method_.trace != nullptr,
            "a path method, such as " + method("lasso"));
    require(!o.gammas.empty(), "gammas", dantzig, gauss);
    require(o.permutations > 0, "permutations", o.method == "dantzig" && o.criterion != "cv",
            method("dantzig") + ", without cross-validation");
    require(o.firth, "firth", o.coefficients == "refit", spell("coefficients", "refit"));
    require(o.li_lin, "li_lin",
            o.method == "scad" && o.criterion == "gcv" && o.coefficients == "penalized",
            method("scad") + ", with its own criterion and coefficients");
    require(o.leading.has_value(), "leading", o.li_lin, spell("li_lin"));
    require(!o.multipliers.empty(), "multipliers", o.li_lin, spell("li_lin"));
    require(o.resample != plain.resample, "resample", o.criterion == "cv", cv);
    require(o.folds != plain.folds, "folds", o.criterion == "cv" && o.resample == "cv", cv);
    require(o.repeats != plain.repeats, "repeats", o.criterion == "cv", cv);
    require(o.groups.has_value(), "groups", o.criterion == "cv", cv);
    require(o.cv_rule != plain.cv_rule, "cv_rule", o.criterion == "cv", cv);
    require(o.test_share != plain.test_share, "test_share", o.resample == "loo",
            spell("resample", "loo"));
  }

 private:
  std::string spell(std::string_view name, std::string_view value = {}) const {
    return spell_option(style_, name, value);
  }
  std::string method(std::string_view name) const { return spell("method", name); }
  void require(bool given, std::string_view option, bool met, const std::string& needs) const {
    if (given && !met) throw InputError(concat(spell(option), " needs ", needs, "."));
  }

  const Options& options_;
  const Method& method_;
  OptionStyle style_;
};

}  // namespace

bool proposes_models(const Options& options) {
  const Method& method = method_named(options.method);
  return method.trace != nullptr || method.tests_in || method.tests_out;
}

void refuse_conflicts(const Options& options, bool selects, OptionStyle style) {
  const Compatibility compatibility(options, style);
  if (selects) compatibility.check_joint();
  compatibility.check_paths();
  compatibility.check_stochastic();
  if (selects) {
    compatibility.check_ranking();
    compatibility.check_tuning();
  }
}

}  // namespace varsieve
