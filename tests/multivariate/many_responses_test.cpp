#include <algorithm>

#include <gmock/gmock.h>

#include "multivariate/joint_truth.hpp"
#include "selection/procedure.hpp"
#include "selection/resolve_options.hpp"
#include "varsieve/assess.hpp"
#include "varsieve/error.hpp"

namespace varsieve::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Pointwise;

void expect_same_model(const RankedModel& found, const RankedModel& expected) {
  EXPECT_EQ(found.terms, expected.terms);
  EXPECT_NEAR(found.criterion, expected.criterion, 1e-6);
  EXPECT_NEAR(found.rss, expected.rss, 1e-9 * expected.rss);
}

TEST(ManyResponses, ExactSearchAgreesWithBruteForce) {
  const Names criteria{"hgic1", "hgic2", "aic", "bic", "gic", "cp"};
  for_seeds(36, [&](unsigned seed) {
    Simulation draw(1, seed);
    const std::string& criterion = criteria[seed % criteria.size()];
    const bool penalized = criterion.starts_with("hgic");
    auto [data, options] =
        make_trial({draw.integer(26, 60), penalized ? 5 : 8, draw.integer(2, penalized ? 12 : 5),
                    0.2 * draw.integer(0, 3), 3 * draw.integer(0, 1)},
                   seed);
    options.method = "exact";
    options.criterion = criterion;
    options.top = draw.integer(1, 6);
    options.all_sizes = draw.integer(0, 1) == 1;
    options.min_size = draw.integer(0, 1) * draw.integer(0, 3);
    options.max_size = draw.integer(3, 9);
    if (draw.integer(0, 2) == 0) options.keep = {"x1"};
    if (criterion == "gic") options.penalty = 1.5;
    if (penalized && draw.integer(0, 1) == 0) options.hgic_charge = 4;
    if (penalized && draw.integer(0, 1) == 0) options.hgic_penalty = 0.1 * draw.integer(0, 3);

    const Selection found = select(data, options);
    const std::vector<RankedModel> truth = JointTruth(data, options).ranking(*options.max_size);
    EXPECT_TRUE(found.proved_best);
    ASSERT_EQ(found.top.size(), std::min<std::size_t>(options.top, truth.size()));
    for (std::size_t i = 0; i < found.top.size(); ++i) expect_same_model(found.top[i], truth[i]);
    const int least = std::max(options.min_size, static_cast<int>(options.keep.size()));
    EXPECT_EQ(std::ssize(found.by_size), options.all_sizes ? found.max_size - least + 1 : 0);
    for (const RankedModel& model : found.by_size) {
      expect_same_model(model, *std::ranges::find(truth, model.terms.size(), [](const auto& one) {
                          return one.terms.size();
                        }));
    }
  });
}

TEST(ManyResponses, EverySearchFindsClearEffectsAndOnlyEnumerationProves) {
  auto [data, options] = make_trial({40, 60, 50, 0.7, 3}, 1);
  for (const char* method : {"auto", "forward", "stepwise", "local", "tabu", "anneal", "genetic"}) {
    SCOPED_TRACE(method);
    Options own = options;
    own.method = method;
    own.max_size = 5;
    const bool stochastic =
        own.method != "auto" && own.method != "forward" && own.method != "stepwise";
    if (stochastic) own.starts = 1;
    if (own.method == "tabu") own.moves = 3;
    if (own.method == "anneal") own.stage_lengths = {5};
    if (own.method == "genetic") own.generations = 2;
    const Selection found = select(data, own);
    EXPECT_EQ(found.selected, (Names{"x2", "x4", "soil"}));
    EXPECT_EQ(found.criterion_name, "hgic2");
    EXPECT_FALSE(found.proved_best);
    EXPECT_EQ(found.search.starts, stochastic ? 1 : 0);
    if (!stochastic) {
      EXPECT_LE(found.joint->models_judged, 3 * 5 + 1 + options.top + 4);
    }
  }
}

TEST(ManyResponses, FarMoreResponsesThanRowsDoNotFillTheModelWithNoise) {
  auto [data, options] = make_trial({30, 60, 300, 0.5}, 16);
  EXPECT_EQ(select(data, options).selected, (Names{"x2", "x4"}));
  options.hgic_penalty = std::sqrt(std::log(300) / 30);
  const Selection lenient = select(data, options);
  EXPECT_EQ(lenient.selected.size(), lenient.max_size);
  EXPECT_THAT(note_of(lenient.notes, "crowded"), HasSubstr("may be useless"));
}

TEST(ManyResponses, NoiseOnEightRowsIsSeldomSelected) {
  int fooled = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const auto [data, options] = make_trial({8, 50, 5, 0}, seed);
    fooled += select(data, options).selected.empty() ? 0 : 1;
  }
  EXPECT_LE(fooled, 2);
}

TEST(ManyResponses, ByDefaultAClearEffectIsNotMistakenForCorrelatedErrors) {
  Simulation simulation(60, 18);
  simulation.add_correlated(20, 0);
  Options options;
  for (int j = 1; j <= 80; ++j) {
    Vector response = simulation.noise();
    for (const char* cause : {"x2", "x4"})
      response = plus(response, simulation[cause], 0.7 * (2 * simulation.integer(0, 1) - 1));
    simulation.add(options.y.emplace_back("y" + std::to_string(j)), response);
  }
  Dataset data = simulation.finish(0, 1);
  data.columns.pop_back();
  const Selection guarded = select(data, options);
  EXPECT_EQ(guarded.selected, (Names{"x2", "x4"}));
  EXPECT_EQ(guarded.kept, guarded.selected);
  EXPECT_THAT(note_of(guarded.notes, "absorbed_terms"), HasSubstr("hold x2 and x4"));
  options.criterion = "hgic2";
  const Selection plain = select(data, options);
  EXPECT_LT(plain.criterion, guarded.criterion);
  EXPECT_THAT(note_of(plain.notes, "absorbed_terms"), HasSubstr("Keep them"));
}

TEST(ManyResponses, StochasticSearchesReachTheProvedBestUnaided) {
  auto [data, options] = make_trial({40, 9, 4, 0.3}, 2);
  options.criterion = "aic";
  const Selection proved = select(data, options);
  ASSERT_TRUE(proved.proved_best);
  options.preset = "textbook";
  for (const char* method : {"local", "tabu", "anneal", "genetic"}) {
    options.method = method;
    EXPECT_EQ(select(data, options).selected, proved.selected) << method;
  }
}

TEST(ManyResponses, ClassicalGreedyStepsAreTheBestSingleMoves) {
  for_seeds(8, [](unsigned seed) {
    auto [data, options] = make_trial({30, 6, 3, 0.3}, seed);
    options.criterion = seed % 2 == 0 ? "bic" : "cp";
    options.method = seed % 4 < 2 ? "forward" : "backward";
    const std::vector<RankedModel> truth = JointTruth(data, options).ranking(6);
    Names terms = options.method == "forward" ? Names{} : Names{"x1", "x2", "x3", "x4", "x5", "x6"};
    const std::vector<Step> steps = select(data, options).steps;
    ASSERT_EQ(steps.size(), 6);
    for (const Step& step : steps) {
      const RankedModel& best = *std::ranges::find_if(truth, [&](const RankedModel& model) {
        return std::ssize(model.terms) == step.size && (std::ranges::includes(model.terms, terms) ||
                                                        std::ranges::includes(terms, model.terms));
      });
      EXPECT_NEAR(step.criterion, best.criterion, 1e-8);
      terms = best.terms;
    }
  });
}

TEST(ManyResponses, EachResponseHasItsOwnLeastSquaresFitAndPredictions) {
  auto [data, options] = make_trial({45, 5, 4, 0.8, 3}, 3);
  Simulation simulation(45, 3);
  Vector weights = simulation.noise();
  for (double& weight : weights) weight = std::exp(weight / 2);
  data.columns.push_back(Column::numbers("w", weights));
  Vector positive = cells_of(column_of(data, "y2"));
  for (double& cell : positive) cell = std::exp(cell / 10);
  data = with_column(data, "y2", positive);
  options.weights = "w";
  options.log = {"y2"};
  options.keep = {"x1:x3"};
  const Selection joint = select(data, options);
  EXPECT_THAT(joint.selected, IsSupersetOf({"x2", "x4", "soil", "x1:x3"}));
  const Vector predicted = predict(Model::from_value(joint.model.to_value()), data).values;
  ASSERT_EQ(predicted.size(), 4 * 45);
  double rss = 0;
  for (int j = 0; j < 4; ++j) {
    Options alone = options;
    alone.y = {options.y[j]};
    alone.ignore = options.y;
    std::erase(alone.ignore, options.y[j]);
    alone.keep = joint.selected;
    alone.max_size = joint.selected.size();
    const Selection single = select(data, alone);
    EXPECT_EQ(joint.responses[j].name, single.response);
    EXPECT_NEAR(joint.responses[j].r_squared, single.r_squared, 1e-10);
    for (std::size_t c = 0; c < single.coefficients.size(); ++c)
      EXPECT_NEAR(joint.responses[j].coefficients.at(c), single.coefficients[c].value, 1e-9);
    EXPECT_THAT(std::span(predicted).subspan(45 * j, 45),
                Pointwise(DoubleNear(1e-9), predict(single.model, data).values));
    rss += single.rss;
  }
  EXPECT_NEAR(joint.rss, rss, 1e-10 * rss);
}

TEST(ManyResponses, ThePrecisionIsThatOfTheResiduals) {
  auto [data, options] = make_trial({50, 6, 5}, 4);
  for (const char* criterion : {"bic", "hgic2"}) {
    options.criterion = criterion;
    const Selection found = select(data, options);
    const Vector fitted = predict(found.model, data).values;
    std::vector<Vector> residuals;
    residuals.reserve(5);
    for (int j = 0; j < 5; ++j) {
      residuals.push_back(plus(cells_of(column_of(data, options.y[j])),
                               {fitted.begin() + 50 * j, fitted.begin() + 50 * (j + 1)}, -1));
    }
    const Grid sample = covariance_of(residuals);
    const Grid precision = dense(found.joint->precision);
    Grid inverse = precision;
    invert(inverse);
    for (int j = 0; j < 5; ++j) {
      for (int i = 0; i < 5; ++i) {
        if (precision[j][i] == 0) continue;
        const auto slope = (inverse[j][i] - sample[j][i]) / std::sqrt(sample[i][i] * sample[j][j]);
        EXPECT_NEAR(slope, i == j ? 0 : std::copysign(found.joint->penalty, precision[j][i]), 1e-8);
      }
    }
  }
}

TEST(ManyResponses, NeitherUnitsNorThreadsChangeTheChoice) {
  auto [data, options] = make_trial({50, 250, 90, 0.3}, 5);
  options.threads = 1;
  const Selection one = select(data, options);
  options.threads = 3;
  const Selection three = select(data, options);
  EXPECT_EQ(one.criterion, three.criterion);
  EXPECT_EQ(one.joint->precision.values, three.joint->precision.values);
  const Vector rescaled = plus(Vector(50, 1e9), cells_of(column_of(data, "y7")), 1e6);
  const Selection other = select(with_column(data, "y7", rescaled), options);
  EXPECT_EQ(moves_of(other), moves_of(one));
  EXPECT_NEAR(other.criterion, one.criterion + 50 * std::log(1e12), 1e-6);
}

TEST(ManyResponses, FrequencyWeightsAreRepeatedRows) {
  auto [data, options] = make_trial({20, 5, 6}, 6);
  Dataset doubled;
  for (const Column& column : data.columns) {
    Vector cells = cells_of(column);
    for (int row = 0; row < 10; ++row) cells.push_back(column[row]);
    doubled.columns.push_back(Column::numbers(column.name, cells));
  }
  const Selection repeated = select(doubled, options);
  Vector counts(20, 1);
  std::fill_n(counts.begin(), 10, 2);
  data.columns.push_back(Column::numbers("w", counts));
  options.weights = "w";
  options.frequency_weights = true;
  expect_same_model(select(data, options).top[0], repeated.top[0]);
}

TEST(ManyResponses, HeredityHoldsOnEveryList) {
  auto [data, options] = make_trial({60, 5, 6}, 7);
  options.interactions = options.all_sizes = true;
  options.heredity = "weak";
  options.keep = {"x1:x5"};
  options.max_size = 4;
  for (const char* method : {"stepwise", "exact", "local"}) {
    options.method = method;
    const Selection found = select(data, options);
    EXPECT_THAT(found.selected, IsSupersetOf({"x2", "x4", "x1:x5"}));
    for (const RankedModel& model : found.by_size) {
      const auto has = [&](const std::string& name) {
        return std::ranges::count(model.terms, name);
      };
      for (const std::string& term : model.terms)
        EXPECT_TRUE(term.size() == 2 || has(term.substr(0, 2)) || has(term.substr(3))) << method;
    }
  }
}

TEST(ManyResponses, ConstantAndRepeatedColumnsAreNamedAndChangeNothing) {
  auto [data, options] = make_trial({30, 6, 4}, 8);
  for (const char* criterion : {"hgic2", "bic"}) {
    options.criterion = criterion;
    // The default charge counts every column offered.
    options.hgic_charge = options.criterion == "bic" ? std::nullopt : std::optional(20.0);
    Dataset more = data;
    more.columns.push_back(Column::numbers("flat", Vector(30, 0.1)));
    more.columns.push_back(
        Column::numbers("again", plus(Vector(30, 5), cells_of(column_of(data, "y2")), -2)));
    more.columns.push_back(Column::numbers("twin", cells_of(column_of(data, "x2"))));
    Options all = options;
    all.y.insert(all.y.begin(), "flat");
    all.y.emplace_back("again");
    const Selection found = select(more, all);
    EXPECT_NEAR(found.criterion, select(data, options).criterion, 1e-7);
    EXPECT_THAT(note_of(found.notes, "constant_response"), HasSubstr("\"flat\""));
    EXPECT_THAT(note_of(found.notes, "duplicate_response"),
                HasSubstr("\"again\" (same as \"y2\")"));
    EXPECT_THAT(note_of(found.notes, "duplicate"), HasSubstr("\"twin\" (same as \"x2\")"));
    EXPECT_EQ(found.joint->precision.row_names, options.y);
    EXPECT_EQ(found.responses[0].coefficients, (Vector{0.1, 0, 0}));
    EXPECT_NEAR(found.responses[5].coefficients[1], -2 * found.responses[2].coefficients[1], 1e-9);
  }
}

TEST(ManyResponses, ARowNeedsEveryResponse) {
  auto [data, options] = make_trial({30, 5, 3}, 9);
  Vector gappy = cells_of(column_of(data, "y3"));
  gappy[4] = std::nan("");
  const Selection found = select(with_column(data, "y3", gappy), options);
  EXPECT_EQ(found.rows_left_out, std::vector<std::size_t>{4});
  EXPECT_THAT(note_of(found.notes, "missing_rows"), HasSubstr("\"y3\" in 1"));
  EXPECT_THAT(refusal(with_column(data, "y3", Vector(30, std::nan(""))), options),
              HasSubstr("\"y3\" is empty"));
}

TEST(ManyResponses, AnExactlyFittedResponseIsNamed) {
  auto [data, options] = make_trial({30, 5, 3}, 10);
  data = with_column(data, "y3", cells_of(column_of(data, "x5")));
  EXPECT_THAT(note_of(select(data, options).notes, "exact_fit"), HasSubstr("\"y3\""));
  options.keep = {"x5"};
  EXPECT_THAT(refusal(data, options), HasSubstr("\"y3\" is fitted exactly by the kept terms"));
}

TEST(ManyResponses, AProcedureOnResampledRowsIsSelectionOnThoseRows) {
  auto [data, options] = make_trial({40, 12, 5, 0.6, 3}, 14);
  options.prescreen = 6;
  std::vector<int> counts(40);
  Dataset repeated = data;
  for (Column& column : repeated.columns) {
    Vector cells;
    for (int row = 0; row < 40; ++row)
      cells.insert(cells.end(), counts[row] = row % 4, column[row]);
    Column copy = Column::numbers(column.name, cells);
    copy.kind = column.kind;
    copy.levels = column.levels;
    column = copy;
  }
  const Selection expected = select(repeated, options);
  EXPECT_THAT(expected.selected, IsSupersetOf({"x2", "x4"}));
  Job job;
  options = resolve_options(options, "select", OptionStyle::shell);
  const Design design(data, options, job);
  const FittedModel fitted = fit_procedure(design.resampled(counts, 1), options, job);
  EXPECT_THAT(predict(fitted.model, data).values,
              Pointwise(DoubleNear(1e-9), predict(expected.model, data).values));
}

TEST(ManyResponses, AssessmentRepeatsTheSelectionInEachFold) {
  auto [data, options] = make_trial({36, 8, 40, 0.25, 3}, 17);
  constexpr int folds = 3;
  Vector fold_of_row(36);
  for (int row = 0; row < 36; ++row) fold_of_row[row] = std::floor(row % 12 / 4.0);
  double squares = 0;
  for (int fold = 0; fold < folds; ++fold) {
    Vector hidden = cells_of(column_of(data, "y1"));
    for (int row = 0; row < 36; ++row) hidden[row] += fold_of_row[row] == fold ? std::nan("") : 0;
    const Model model = select(with_column(data, "y1", hidden), options).model;
    const Vector predicted = predict(model, data).values;
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      if (fold_of_row[i % 36] == fold)
        squares += std::pow(column_of(data, options.y[i / 36])[i % 36] - predicted[i], 2);
    }
  }
  data.columns.push_back(Column::numbers("fold", fold_of_row));
  const Assessment found = assess(data, {.selection = options, .fold_column = {"fold"}});
  EXPECT_EQ(found.responses, options.y);
  const auto estimate = std::ranges::find_if(found.estimates, [](const ErrorEstimate& one) {
    return one.method == "auto" && one.loss == "squared" && one.estimator == "cv";
  });
  ASSERT_NE(estimate, found.estimates.end());
  EXPECT_NEAR(estimate->value, squares / (36 * 40), 1e-9);
}

TEST(ManyResponses, ASavedModelMustHaveEveryCoefficientOfDistinctResponses) {
  const auto [data, options] = make_trial({30, 5, 3}, 15);
  const Model model = select(data, options).model;
  Model broken = model;
  broken.further[1].coefficients.pop_back();
  EXPECT_THROW(Model::from_value(broken.to_value()), InputError);
  broken = model;
  broken.further[1].response = model.response;
  EXPECT_THROW(Model::from_value(broken.to_value()), InputError);
}

TEST(ManyResponses, RefusalsNameTheAlternative) {
  const JointTrial trial = make_trial({20, 40, 25}, 11);
  const Dataset& data = trial.data;
  const Options& options = trial.options;
  const auto refusal_with = [&](Options changed, std::size_t responses = 25) {
    changed.y.assign(options.y.begin(), options.y.begin() + static_cast<int>(responses));
    return refusal(data, changed);
  };
  for (const char* criterion : {"aic", "bic", "gic", "cp"})
    EXPECT_THAT(refusal_with({.criterion = criterion}), HasSubstr("criterion=\"hgic2\""));
  EXPECT_THAT(refusal_with({.criterion = "cp"}, 2), HasSubstr("hgic2"));
  EXPECT_EQ(refusal_with({.criterion = "bic"}, 2), "");
  EXPECT_THAT(refusal_with({.hgic_penalty = 0}), HasSubstr("a positive hgic_penalty"));
  EXPECT_THAT(refusal_with({.criterion = "ebic"}), HasSubstr("hgic2"));
  EXPECT_THAT(refusal_with({.method = "lasso"}), HasSubstr("one response"));
  EXPECT_THAT(refusal_with({.method = "backward"}), HasSubstr("stepwise"));
  EXPECT_THAT(refusal_with({.method = "exact", .max_size = 15}), HasSubstr("would take hours"));
  EXPECT_THAT(refusal_with({.penalty = 3}), HasSubstr("hgic_charge"));
  EXPECT_THAT(refusal(data, {.y = {"y1", "y1"}}), HasSubstr("\"y1\" is named twice"));
  const Vector total = plus(cells_of(column_of(data, "y1")), cells_of(column_of(data, "y2")));
  EXPECT_THAT(
      refusal(with_column(data, "y3", total), {.y = {"y1", "y2", "y3"}, .criterion = "aic"}),
      HasSubstr("\"y3\" is a combination of earlier ones"));
}

TEST(ManyResponses, OneResponseMakesHgicAGic) {
  auto [data, options] = make_trial({40, 6, 1}, 12);
  const Selection gic = select(data, {.y = options.y, .criterion = "gic", .penalty = 5});
  const Selection hgic = select(data, {.y = options.y, .criterion = "hgic2", .hgic_charge = 5});
  EXPECT_EQ(hgic.selected, gic.selected);
  EXPECT_NEAR(hgic.criterion, gic.criterion + 40 - 5, 1e-9);
  EXPECT_TRUE(hgic.responses.empty());
}

TEST(ManyResponses, AStoppedSearchIsNotProvedAndStillHasItsPrecision) {
  auto [data, options] = make_trial({40, 22, 30}, 13);
  options.method = "exact";
  options.max_size = 8;
  int polls = 0;
  const Selection found = select(data, options, {.interrupted = [&] { return ++polls > 3; }});
  EXPECT_FALSE(found.proved_best);
  EXPECT_NE(note_of(found.notes, "interrupted"), "");
  Grid precision = dense(found.joint->precision);
  EXPECT_TRUE(std::isfinite(invert(precision)));
}

}  // namespace
}  // namespace varsieve::testing
