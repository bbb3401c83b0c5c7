// A protocol as plain values. Levels are texts there, so that no writer of JSON can round them.

#include <algorithm>

#include "base/text.hpp"
#include "data/cell.hpp"
#include "experiments/cells.hpp"
#include "experiments/screening/protocol.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

constexpr const char* plan_format = "varsieve screening plan 1";

void expect_of_plan(bool holds, std::string_view what) {
  if (!holds) throw InputError(concat(what, " are not as they were written."));
}

int place_in_plan(const Value& number, std::size_t count) {
  expect_of_plan(number.integer() >= 1 && number.integer() <= std::int64_t(count), "its numbers");
  return static_cast<int>(number.integer()) - 1;
}

void read_factors(const Value& saved, Protocol& protocol) {
  Grouping& grouping = protocol.grouping;
  grouping.classical = saved["classical"].flag();
  for (const Value& group : saved["groups"].items()) {
    protocol.group_names.push_back(group["name"].text());
    grouping.noise.push_back(group["noise"].flag());
  }
  for (const Value& entry : saved["factors"].items()) {
    const Factor& factor = protocol.factors.emplace_back(
        Factor::between(entry["name"].text(), entry["low"].text(), entry["high"].text()));
    const std::string& nominal = entry["nominal"].text();
    protocol.nominal.push_back(is_number(factor.low) ? Value(parse_numeral(nominal)) : nominal);
    expect_of_plan(!factor.low.is_null() && factor.level_of(protocol.nominal.back()), "its levels");
    grouping.group_of.push_back(place_in_plan(entry["group"], grouping.noise.size()));
    grouping.signs.push_back(entry["sign"].text() == "-" ? -1 : 1);
  }
  expect_of_plan(grouping.groups() >= 2 && grouping.groups() <= grouping.factors() &&
                     grouping.factors() <= limits::factors,
                 "its groups");
}

void read_second_model(const Value& saved, Protocol& protocol) {
  for (const Value& factor : saved["varied"].items())
    protocol.varied.push_back(place_in_plan(factor, protocol.factors.size()));
  const auto is_increasing = [](auto first, auto last) {
    return std::adjacent_find(first, last, std::greater_equal()) == last;
  };
  expect_of_plan(
      !protocol.varied.empty() && is_increasing(protocol.varied.begin(), protocol.varied.end()),
      "its factors");
  EffectModel& model = protocol.model;
  model = EffectModel::main_effects(static_cast<int>(protocol.varied.size()));
  for (const Value& pair : saved["interactions"].items()) {
    const Effect effect{place_in_plan(pair["first"], model.factors),
                        place_in_plan(pair["second"], model.factors)};
    expect_of_plan(effect.first < effect.second, "its interactions");
    model.effects.push_back(effect);
  }
  expect_of_plan(is_increasing(model.effects.begin() + model.factors, model.effects.end()),
                 "its interactions");
}

Matrix read_levels(const std::vector<std::string>& runs, const EffectModel& model) {
  expect_of_plan(std::ssize(runs) >= model.parameters() && runs.size() <= limits::runs, "its runs");
  Matrix levels(static_cast<int>(runs.size()), model.factors);
  for (int run = 0; run < levels.rows(); ++run) {
    expect_of_plan(std::ssize(runs[run]) == model.factors &&
                       runs[run].find_first_not_of("+-") == std::string::npos,
                   "its runs");
    for (int j = 0; j < model.factors; ++j) levels(run, j) = runs[run][j] == '+' ? 1 : -1;
  }
  return levels;
}

}  // namespace

Protocol Protocol::from_value(const Value& saved) {
  try {
    expect_of_plan(saved["format"].text() == plan_format, "its format and version");
    Protocol protocol{.stage = place_in_plan(saved["stage"], 2) + 1,
                      .response = saved["response"].text(),
                      .active_rate = parse_numeral(saved["active_rate"].text()).value_or(-1)};
    expect_of_plan(protocol.active_rate >= 0 && protocol.active_rate <= 1, "its numbers");
    read_factors(saved, protocol);
    protocol.model = protocol.grouping.model();
    if (protocol.stage == 2) read_second_model(saved, protocol);
    protocol.levels = read_levels(saved["runs"].texts(), protocol.model);
    return protocol;
  } catch (const InputError& error) {
    throw InputError(concat("The saved plan cannot be used: ", error.what()));
  }
}

Value Protocol::to_value() const {
  List saved_groups;
  for (int group = 0; group < grouping.groups(); ++group) {
    saved_groups.emplace_back(
        Record{{"name", group_names[group]}, {"noise", bool(grouping.noise[group])}});
  }
  List saved_factors;
  for (int j = 0; j < grouping.factors(); ++j) {
    saved_factors.emplace_back(Record{{"name", factors[j].name},
                                      {"low", cell_text(factors[j].low)},
                                      {"high", cell_text(factors[j].high)},
                                      {"nominal", cell_text(nominal[j])},
                                      {"sign", grouping.signs[j] < 0 ? "-" : "+"},
                                      {"group", grouping.group_of[j] + 1}});
  }
  std::vector<std::string> runs(levels.rows());
  for (int run = 0; run < levels.rows(); ++run) {
    for (int j = 0; j < levels.cols(); ++j) runs[run] += levels(run, j) < 0 ? '-' : '+';
  }
  Record saved{{"format", plan_format},
               {"stage", stage},
               {"response", response},
               {"active_rate", shortest(active_rate)},
               {"classical", grouping.classical},
               {"groups", saved_groups},
               {"factors", saved_factors},
               {"runs", runs}};
  if (stage == 1) return saved;
  List saved_varied;
  for (const int factor : varied) saved_varied.emplace_back(factor + 1);
  List pairs;
  for (const Effect& effect : std::span(model.effects).subspan(model.factors))
    pairs.emplace_back(Record{{"first", effect.first + 1}, {"second", effect.second + 1}});
  saved.insert(saved.end(), {{"varied", saved_varied}, {"interactions", pairs}});
  return saved;
}

}  // namespace varsieve
