#include "conformance/conformance.hpp"

namespace varsieve::testing {
namespace {

void expect_model(const RankedModel& model, const Value& expected, const std::string& criterion) {
  EXPECT_EQ(model.terms, expected["names"].texts());
  EXPECT_NEAR(model.rss, expected["rss"].number(), 1e-9);
  EXPECT_NEAR(model.criterion, expected[criterion].number(), 1e-8);
}

TEST_F(Conformance, BaseballMatchesLeaps) {
  const Dataset data = load_table(shared("search/data/baseball.csv"));
  const Value reference = load_json(shared("search/reference/baseball_leaps.json"));
  for (const auto& [criterion, best] :
       {std::pair<std::string, double>{"aic", -418.9472}, {"bic", -383.6967}}) {
    const Selection found = select(
        data,
        {.y = {"salary"}, .criterion = criterion, .log = {"salary"}, .all_sizes = true, .top = 10});
    EXPECT_TRUE(found.proved_best);
    EXPECT_NEAR(found.criterion, best, 5e-5);
    const List top = reference["top10_" + criterion].items();
    for (std::size_t rank = 0; rank < 10; ++rank)
      expect_model(found.top.at(rank), top[rank], criterion);
    for (int size = 1; size <= 27; ++size) {
      expect_model(found.by_size.at(size), reference["best_per_size"][std::to_string(size)],
                   criterion);
    }
  }
}

TEST_F(Conformance, CriteriaMatchR) {
  const Dataset data = load_table(shared("inference/data/prostate_train.csv"));
  const Value reference = load_json(shared("inference/reference/criteria.json"));
  const List expected = reference["linear"]["prostate_train"]["best_subset_of_each_size"].items();
  for (const auto& [ours, theirs] : {std::pair{"aic", "extractAIC"},
                                     {"bic", "extractAIC_log_n"},
                                     {"cp", "cp"},
                                     {"adjr2", "adjusted_r2"}}) {
    const Selection found =
        select(data, {.y = {data.columns.back().name}, .criterion = ours, .all_sizes = true});
    ASSERT_EQ(found.by_size.size(), expected.size());
    for (std::size_t size = 0; size < expected.size(); ++size) {
      EXPECT_NEAR(found.by_size[size].criterion, expected[size][theirs].number(), 1e-9) << ours;
    }
  }
}

TEST_F(Conformance, FTestsMakeTheSameMovesAsR) {
  const Value cases = load_json(shared("screening/reference/forward_stepwise.json"))["cases"];
  int compared = 0;
  for (const auto& [name, test] : cases.record()) {
    if (name.starts_with("blood_glucose")) continue;  // Its three-level factors are split in two.
    const Dataset data = load_table(shared("screening/data") / test["data"].text());
    for (const std::string method : {"forward", "stepwise"}) {
      for (const Value& run : test[method].items()) {
        if (run["tie_met"].flag()) continue;
        Options options{.y = {"y"},
                        .method = method,
                        .interactions = name.ends_with("2fi"),
                        .alpha_in = {run["alpha_in"].number()}};
        if (method == "stepwise") options.alpha_out = {run["alpha_out"].number()};
        EXPECT_EQ(moves_of(select(data, options)), run["moves"].texts()) << name << " " << method;
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace varsieve::testing
