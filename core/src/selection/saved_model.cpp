#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "data/frame.hpp"
#include "varsieve/error.hpp"
#include "varsieve/limits.hpp"
#include "varsieve/model.hpp"

namespace varsieve {
namespace {

constexpr const char* format_name = "varsieve-model";
/// Raise this with any change that an older release would misread, and keep reading the old form.
/// A model is written in the earliest version that can hold it.
constexpr int latest_version = 2;

int version_for(const Model& model) {
  const bool has_contrasts =
      std::any_of(model.variables.begin(), model.variables.end(),
                  [](const Variable& variable) { return !variable.contrast.empty(); });
  return model.is_logistic() || has_contrasts || !model.further.empty() ? 2 : 1;
}

void require(bool met, std::string_view otherwise) {
  if (!met) throw InputError(std::string(otherwise));
}

double finite(const Value& value) {
  require(std::isfinite(value.number()), "a number is missing or infinite.");
  return value.number();
}

bool has_infinity(const std::vector<double>& coefficients) {
  return std::ranges::any_of(coefficients, [](double value) { return std::isinf(value); });
}

Record write_response(const Variable& response) {
  return {{"column", response.column}, {"log", response.log}};
}

Variable read_response(const Value& saved) {
  return {saved["column"].text(), saved["log"].flag()};
}

List write_further(const Model& model) {
  List saved;
  for (const auto& [response, intercept, coefficients] : model.further) {
    saved.emplace_back(Record{{"response", write_response(response)},
                              {"intercept", intercept},
                              {"coefficients", coefficients}});
  }
  return saved;
}

void read_further(const Value& saved, Model& model) {
  std::size_t columns = 0;
  for (const std::vector<double>& coefficients : model.coefficients) columns += coefficients.size();
  std::set<std::string> names{model.response.column};
  for (const Value& item : saved.items()) {
    FurtherResponse other{read_response(item["response"]), finite(item["intercept"]),
                          item["coefficients"].numbers()};
    const std::string name = quote(other.response.column);
    require(!model.is_logistic(), "a logistic model has one response.");
    require(names.insert(other.response.column).second, concat("it has ", name, " twice."));
    require(other.coefficients.size() == columns && !has_infinity(other.coefficients),
            concat("the response ", name, " has the wrong coefficients for the terms."));
    model.further.push_back(std::move(other));
  }
}

Value write(const Variable& variable, int version) {
  Record saved{{"column", variable.column}, {"log", variable.log},
               {"levels", variable.levels}, {"shares", variable.shares},
               {"centre", variable.centre}, {"half_range", variable.half_range}};
  if (version > 1) saved.push_back({"contrast", variable.contrast});
  return saved;
}

Variable read_variable(const Value& saved, std::int64_t version) {
  Variable variable{saved["column"].text(), saved["log"].flag(), saved["levels"].texts()};
  for (const Value& power : version > 1 ? saved["contrast"].items() : List())
    variable.contrast.push_back(finite(power));
  for (const Value& share : saved["shares"].items()) variable.shares.push_back(finite(share));
  variable.centre = finite(saved["centre"]);
  if (!std::isnan(saved["half_range"].number())) variable.half_range = finite(saved["half_range"]);
  const std::size_t count = variable.levels.size();
  const std::set<std::string> distinct(variable.levels.begin(), variable.levels.end());
  require(count != 1 && count <= limits::levels && distinct.size() == count &&
              variable.shares.size() == count &&
              (count == 0 || (!variable.log && variable.contrast.empty())) &&
              variable.half_range.value_or(1) > 0,
          concat("the description of ", quote(variable.column), " contradicts itself."));
  return variable;
}

void read_term(const Value& saved, const Frame& frame, Model& model) {
  const std::string& name = saved["name"].text();
  std::vector<int> variables;
  for (const Value& index : saved["variables"].items()) {
    require(index.integer() >= 0 && index.integer() < std::ssize(frame.variables),
            concat("term ", quote(name), " uses a variable that is not listed."));
    variables.push_back(static_cast<int>(index.integer()));
  }
  require(variables.size() == 1 || variables.size() == 2,
          concat("term ", quote(name), " must have one or two variables."));
  model.terms.push_back({name, variables[0], variables.size() == 2 ? variables[1] : -1});
  const std::vector<double>& coefficients =
      model.coefficients.emplace_back(saved["coefficients"].numbers());
  require(
      std::ssize(coefficients) == frame.width(model.terms.back()) && !has_infinity(coefficients),
      concat("term ", quote(name), " has the wrong coefficients for its variables."));
}

Model read_model(const Value& saved) {
  require(saved["format"].text() == format_name, "its format is another program's.");
  const std::int64_t version = saved["version"].integer();
  require(version >= 1 && version <= latest_version,
          concat("its format is version ", version, ", and this release reads up to version ",
                 latest_version, ". Upgrade varsieve."));
  const bool logistic = version > 1 && saved["family"].text() == "binomial";
  require(logistic || saved["family"].text() == "gaussian",
          "its family is unknown to this release.");
  Model model{.response = read_response(saved["response"]),
              .intercept = finite(saved["intercept"])};
  if (logistic) {
    model.classes = saved["response"]["classes"].texts();
    require(
        model.classes.size() == 2 && model.classes[0] != model.classes[1] && !model.response.log,
        "its response does not have two classes.");
  }
  Frame frame;
  for (const Value& variable : saved["variables"].items())
    frame.variables.push_back(read_variable(variable, version));
  for (const Value& term : saved["terms"].items()) read_term(term, frame, model);
  if (version > 1) read_further(saved["further"], model);
  model.variables = std::move(frame.variables);
  return model;
}

}  // namespace

Value Model::to_value() const {
  const int version = version_for(*this);
  Record saved_response = write_response(response);
  if (is_logistic()) saved_response.push_back({"classes", classes});
  List saved_variables;
  for (const Variable& variable : variables) saved_variables.push_back(write(variable, version));
  List saved_terms;
  for (std::size_t t = 0; t < terms.size(); ++t) {
    List indices{terms[t].first};
    if (terms[t].is_product()) indices.emplace_back(terms[t].second);
    saved_terms.emplace_back(
        Record{{"name", terms[t].name}, {"variables", indices}, {"coefficients", coefficients[t]}});
  }
  Record saved{{"format", format_name},
               {"version", version},
               {"family", is_logistic() ? "binomial" : "gaussian"},
               {"response", std::move(saved_response)},
               {"intercept", intercept},
               {"variables", std::move(saved_variables)},
               {"terms", std::move(saved_terms)}};
  if (version > 1) saved.push_back({"further", write_further(*this)});
  return saved;
}

Model Model::from_value(const Value& saved) {
  try {
    return read_model(saved);
  } catch (const InputError& error) {
    throw InputError(concat("This is not a usable varsieve model: ", error.what()));
  }
}

}  // namespace varsieve
