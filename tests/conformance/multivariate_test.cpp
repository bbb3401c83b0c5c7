#include "base/constants.hpp"
#include "conformance/conformance.hpp"
#include "data/response_table.hpp"
#include "varsieve/graphical_lasso.hpp"

namespace varsieve::testing {
namespace {

TEST_F(Conformance, GraphicalLassoMatchesThreeSolvers) {
  const List cases = load_json(shared("search/reference/glasso.json"))["cases"].items();
  ASSERT_EQ(cases.size(), 10);
  for (const Value& expected : cases) {
    const GraphEstimate found =
        graphical_lasso(load_table(shared("search/" + expected["data"].text())),
                        {{expected["lambda"].number()}, expected["matrix"].text()})
            .estimates[0];
    EXPECT_NEAR(found.objective, expected["objective"].number(), 1e-10);
    EXPECT_NEAR(found.loss, expected["loss"].number(), 1e-6);
    EXPECT_EQ(found.edges, expected["edges"].integer());
    EXPECT_EQ(found.blocks, expected["components"].integer());
    Vector first(found.precision.row_names.size());
    for (int i = 0; i < found.precision.starts[1]; ++i)
      first[found.precision.rows[i]] = found.precision.values[i];
    for (int i = 0; i < 5; ++i)
      EXPECT_NEAR(first[i], expected["first_row_first_5"].numbers()[i], 1e-7);
  }
}

class JointConformance : public Conformance {
 protected:
  /// With the responses that `options` name, or else all of them.
  static Dataset load_pair(const std::string& name, Options& options) {
    Dataset data = load_table(shared("search/data/" + name + "_x.csv"));
    Job job;
    options.y =
        add_responses(data, load_table(shared("search/data/" + name + "_y.csv")), options, job);
    return data;
  }

  static Value reference() { return load_json(shared("search/reference/hgic.json")); }

  static Names terms_of(const Dataset& data, const Value& model) {
    Names names;
    for (const Value& index : model["index"].items())
      names.push_back(data.columns[index.integer() - 1].name);
    return names;
  }

  static double value_of(const Dataset& data, Options options, const Value& model) {
    options.keep = terms_of(data, model);
    options.max_size = options.keep.size();
    return select(data, options).criterion;
  }
};

TEST_F(JointConformance, HgicMatchesThePrototype) {
  for (const char* name : {"small", "mice"}) {
    const Value expected = reference()[name];
    Options options;
    const Dataset data = load_pair(name, options);
    for (const char* criterion : {"hgic1", "hgic2"}) {
      options.criterion = criterion;
      double least = infinity;
      for (const Value& model : expected["models"].items()) {
        EXPECT_NEAR(value_of(data, options, model), model[criterion].number(), 1e-6);
        least = std::min(least, model[criterion].number());
      }
      const Selection found = select(data, options);
      EXPECT_NEAR(found.criterion, least, 1e-6);
      EXPECT_NEAR(found.joint->penalty, expected["lambda"].number(), 1e-12);
      EXPECT_NEAR(found.joint->charge, expected["weight"].number(), 1e-10);
    }
  }
}

TEST_F(JointConformance, EnumerationMatchesThePrototype) {
  Options options{.method = "exact", .max_size = 3, .top = 10};
  const Dataset data = load_pair("small", options);
  for (const std::string criterion : {"hgic1", "hgic2"}) {
    options.criterion = criterion;
    const Selection found = select(data, options);
    EXPECT_TRUE(found.proved_best);
    const List top = reference()["small"]["top10_" + criterion].items();
    for (std::size_t rank = 0; rank < 10; ++rank) {
      EXPECT_EQ(found.top.at(rank).terms, terms_of(data, top[rank]));
      EXPECT_NEAR(found.top[rank].criterion, top[rank][criterion].number(), 1e-6);
    }
  }
}

TEST_F(JointConformance, ClassicalCriteriaMatchThePrototype) {
  Options options{.y = {"y1", "y2", "y3", "y4"}};
  const Dataset data = load_pair("small", options);
  for (int j = 6; j <= 22; ++j) {
    if (j != 11) options.ignore.push_back("x" + std::to_string(j));
  }
  for (const char* criterion : {"aic", "bic", "cp"}) {
    options.criterion = criterion;
    for (const Value& model : reference()["classical"]["models"].items())
      EXPECT_NEAR(value_of(data, options, model), model[criterion].number(), 1e-9);
  }
}

}  // namespace
}  // namespace varsieve::testing
