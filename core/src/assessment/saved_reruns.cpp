#include "assessment/saved_reruns.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Tells one table from another, on any platform.
std::uint64_t fingerprint_of(const Dataset& data) {
  std::uint64_t sum = 0;
  const auto take = [&](std::uint64_t word) {
    sum = std::rotl((sum ^ word) * 0x9E37'79B9'7F4A'7C15, 29) + 1;
  };
  for (const Column& column : data.columns) {
    for (const char byte : column.name + join(column.levels, "\n"))
      take(static_cast<unsigned char>(byte));
    const std::size_t cells = column.stored_rows ? column.stored_rows->size() : column.rows;
    for (std::size_t i = 0; i < cells; ++i) {
      if (column.stored_rows) take((*column.stored_rows)[i]);
      const double cell = column.stored_rows ? column.cells[i] : column[i];
      take(std::isnan(cell) ? 1 : std::bit_cast<std::uint64_t>(cell));
    }
  }
  return sum;
}

Record write_rerun(const Rerun& rerun) {
  if (!rerun.fitted) return {{"obstacle", rerun.obstacle}};
  const Subset& terms = rerun.fitted->terms;
  return {{"obstacle", ""},
          {"terms", List(terms.begin(), terms.end())},
          {"model", rerun.fitted->model.to_value()}};
}

bool is_term_of(const Design& design, std::int64_t place, const Model& model, const Term& term) {
  if (place < 0 || place >= design.response()) return false;
  const Term& own = design.terms()[place];
  const auto is_alike = [&](int a, int b) {
    const Variable& variable = design.frame().variables[a];
    return variable.column == model.variables[b].column &&
           variable.is_factor() == model.variables[b].is_factor();
  };
  return own.is_product() == term.is_product() && is_alike(own.first, term.first) &&
         (!own.is_product() || is_alike(own.second, term.second));
}

Rerun read_rerun(const Value& saved, const Design& design) {
  if (const std::string& why = saved["obstacle"].text(); !why.empty()) return {.obstacle = why};
  FittedModel fitted{.model = Model::from_value(saved["model"])};
  const Model& model = fitted.model;
  const List places = saved["terms"].items();
  bool fits =
      places.size() == model.terms.size() && std::ssize(model.further) + 1 == design.responses();
  std::vector<bool> is_used(model.variables.size());
  for (std::size_t t = 0; fits && t < places.size(); ++t) {
    const Term& term = model.terms[t];
    fits = is_term_of(design, places[t].integer(), model, term);
    fitted.terms.push_back(static_cast<int>(places[t].integer()));
    is_used[term.first] = true;
    if (term.is_product()) is_used[term.second] = true;
  }
  if (!fits || std::count(is_used.begin(), is_used.end(), false) > 0)
    throw InputError("a model does not match the table.");
  return {std::move(fitted)};
}

}  // namespace

SavedReruns::SavedReruns(const std::vector<Procedure>& procedures, const Dataset& data,
                         AssessmentOptions options)
    : procedures_(procedures),
      settings_("varsieve resamples 1", concat("table=", fingerprint_of(data)), OptionSet(options),
                {}) {}

void SavedReruns::absorb(const Value& saved) {
  try {
    settings_.require_same(saved, "Repeat its table and options.");
    for (const Value& resample : saved["resamples"].items()) {
      const List fits = resample["reruns"].items();
      if (fits.size() != procedures_.size()) throw InputError("a procedure is missing.");
      std::vector<Rerun> reruns;
      for (std::size_t p = 0; p < fits.size(); ++p)
        reruns.push_back(read_rerun(fits[p], *procedures_[p].design));
      add(resample["number"].integer() - 1, std::move(reruns));
    }
  } catch (const InputError& error) {
    throw InputError(concat("A saved shard cannot be used: ", error.what()));
  }
}

Value SavedReruns::to_value() const {
  List resamples;
  for (const auto& [resample, reruns] : reruns_) {
    List fits;
    for (const Rerun& rerun : reruns) fits.emplace_back(write_rerun(rerun));
    resamples.emplace_back(Record{{"number", resample + 1}, {"reruns", std::move(fits)}});
  }
  Record saved = settings_.heading();
  saved.push_back({"resamples", std::move(resamples)});
  return saved;
}

const std::vector<Rerun>* SavedReruns::find(std::int64_t resample) const {
  const auto found = reruns_.find(resample);
  return found == reruns_.end() ? nullptr : &found->second;
}

void SavedReruns::add(std::int64_t resample, std::vector<Rerun> reruns) {
  reruns_[resample] = std::move(reruns);
}

}  // namespace varsieve
