#include <atomic>
#include <cmath>
#include <thread>

#include <gmock/gmock.h>

#include "base/job.hpp"
#include "support/simulation.hpp"

namespace varsieve::testing {
namespace {

/// Takes many rounds to prove, but well under a second.
Dataset moderate_problem(unsigned seed) {
  Simulation simulation(90, seed);
  simulation.add_correlated(44, 0.6);
  return simulation.finish(10, 4);
}

/// Would take years.
Dataset hopeless_problem() {
  Simulation simulation(400, 1);
  simulation.add_correlated(190, 0.6);
  return simulation.finish(60, 30);
}

TEST(Threads, DoNotChangeTheResult) {
  const Dataset data = moderate_problem(1);
  Options options{
      .method = "exact", .criterion = "aic", .all_sizes = true, .top = 30, .threads = 1};
  const Selection one = select(data, options);
  for (const int threads : {2, 5}) {
    options.threads = threads;
    const Selection many = select(data, options);
    ASSERT_EQ(many.top.size(), one.top.size());
    for (std::size_t rank = 0; rank < one.top.size(); ++rank) {
      EXPECT_EQ(many.top[rank].terms, one.top[rank].terms);
      EXPECT_EQ(many.top[rank].rss, one.top[rank].rss);
    }
  }
}

TEST(Threads, DoNotChangeABitOfATallFit) {
  Simulation simulation(120'000, 1);
  simulation.add_correlated(40, 0.5);
  const Dataset data = simulation.finish(40, 1);
  const Selection one = select(data, {.threads = 1});
  const Selection three = select(data, {.threads = 3});
  EXPECT_EQ(one.rss, three.rss);
  EXPECT_EQ(one.model.coefficients, three.model.coefficients);
}

TEST(Exact, AgreesWithItselfAcrossGoalsOnProblemsTooLargeToEnumerate) {
  for_seeds(3, [](unsigned seed) {
    const Dataset data = moderate_problem(seed);
    const Selection all =
        select(data, {.method = "exact", .criterion = "aic", .all_sizes = true, .top = 1});
    EXPECT_EQ(select(data, {.method = "exact", .criterion = "aic", .seed = 7}).selected,
              all.selected);
    const Selection nine = select(data, {.method = "exact", .min_size = 9, .max_size = 9});
    EXPECT_EQ(nine.selected, all.by_size[9].terms);
  });
}

TEST(Stopping, AnyTimeLimitGivesAValidBound) {
  const Dataset data = moderate_problem(2);
  const double best = select(data, {.method = "exact", .criterion = "aic"}).criterion;
  for (const double seconds : {0.0, 0.002, 0.005, 0.02}) {
    const Selection found =
        select(data, {.method = "exact", .criterion = "aic", .time_limit = seconds});
    EXPECT_LE(found.bound.value(), best + 1e-9);
    EXPECT_GE(found.criterion, best - 1e-9);
    EXPECT_EQ(found.proved_best, note_of(found.notes, "time_limit").empty());
  }
}

TEST(Stopping, AnInterruptReturnsTheBestSoFarWithABound) {
  double fraction = -1;
  const Context context{
      .interrupted = [&] { return fraction >= 0; },
      .progress = [&](const Progress& progress) { fraction = progress.fraction; }};
  const Selection found =
      select(hopeless_problem(), {.method = "exact", .criterion = "aic"}, context);
  EXPECT_FALSE(found.proved_best);
  EXPECT_FALSE(found.selected.empty());
  EXPECT_LT(found.bound.value(), found.criterion);
  EXPECT_LT(fraction, 1);
  EXPECT_NE(note_of(found.notes, "interrupted"), "");
}

TEST(Stopping, AnInterruptBeforeTheSearchThrows) {
  EXPECT_THROW(select(moderate_problem(1), {}, {.interrupted = [] { return true; }}), Interrupted);
}

TEST(Stopping, AnInterruptReachesATaskThatOutlastsTheCallers) {
  std::atomic<int> started = 0;
  const auto caller = std::this_thread::get_id();
  int polls = 0;
  Job job({.interrupted = [&] { return ++polls == 2; }}, 2);
  parallel_for(2, job, [&](std::size_t /*task*/) {
    for (++started; started < 2;) std::this_thread::yield();
    while (std::this_thread::get_id() != caller && !job.should_stop()) std::this_thread::yield();
  });
  EXPECT_EQ(job.stop_reason(), Stop::interrupt);
}

TEST(Stopping, TheDefaultGivesUpAfterTheSameWorkOnAnyThreads) {
  const Selection two = select(hopeless_problem(), {.criterion = "aic", .threads = 2});
  const Selection three = select(hopeless_problem(), {.criterion = "aic", .threads = 3});
  EXPECT_FALSE(two.proved_best);
  EXPECT_THAT(note_of(two.notes, "work_limit"), ::testing::HasSubstr("method=\"exact\""));
  EXPECT_EQ(two.selected, three.selected);
  EXPECT_EQ(two.bound, three.bound);
  EXPECT_TRUE(std::isfinite(two.bound.value()));
}

}  // namespace
}  // namespace varsieve::testing
