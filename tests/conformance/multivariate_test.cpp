#include "conformance/conformance.hpp"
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

}  // namespace
}  // namespace varsieve::testing
