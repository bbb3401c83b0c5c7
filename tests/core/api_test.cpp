#include <gmock/gmock.h>

#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Inputs inputs_with_column(const std::string& name) {
  Simulation simulation(40, 1);
  simulation.add_correlated(3, 0);
  simulation.add(name, simulation.noise());
  return {simulation.finish(0, 0.2, simulation[name])};
}

TEST(Api, EveryDefaultInTheSchemaIsTheRealDefault) {
  const std::vector<TaskSpec> tasks = schema();
  Record defaults;
  for (const OptionSpec& option : tasks.at(0).options)
    defaults.push_back({option.name, option.default_value});
  const Inputs inputs = inputs_with_column("a");
  EXPECT_EQ(summarize("select", run("select", inputs, defaults)),
            summarize("select", run("select", inputs, {})));
}

TEST(Api, ChecksOptions) {
  const auto expect = [](const Record& options, const std::string& message) {
    EXPECT_THAT([&] { run("select", inputs_with_column("a"), options); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect({{"maxsize", 3}}, "Did you mean \"max_size\"?");
  expect({{"max_size", 2.5}}, "max_size: expected a whole number, but found 2.5");
  expect({{"max_size", 1e12}}, "past the limit");
  expect({{"interactions", "yes"}}, "expected true or false");
  expect({{"alpha_in", Vector{0.1, 2}}}, "from 0 to 1, not 2");
}

TEST(Summary, KeepsNamesAsText) {
  const Value result = run("select", inputs_with_column("<script>\x1b[2J&"), {});
  EXPECT_THAT(summarize("select", result),
              AllOf(HasSubstr("<script>\\x1b[2J&"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(to_html("select", result),
              AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script"))));
}

TEST(Summary, ClaimsOnlyWhatWasProved) {
  const auto text = [](const Record& options) {
    return summarize("select", run("select", inputs_with_column("a"), options));
  };
  EXPECT_THAT(text({}), HasSubstr("Proved best of all 2^4 models."));
  EXPECT_THAT(text({{"max_size", 2}, {"keep", "x1"}}),
              HasSubstr("all models of up to 2 terms that hold x1."));
  EXPECT_THAT(text({{"method", "forward"}}),
              AllOf(HasSubstr("Not proved best"), Not(HasSubstr("Best model"))));
}

}  // namespace
}  // namespace varsieve::testing
