#include "api/joint_fields.hpp"

#include "api/dense_rows.hpp"
#include "model/criterion.hpp"

namespace varsieve {

Value response_names(const Selection& selection) {
  if (selection.responses.empty()) return selection.response;
  std::vector<std::string> names;
  names.reserve(selection.responses.size());
  for (const ResponseFit& fit : selection.responses) names.push_back(fit.name);
  return names;
}

Record coefficient_rows(const Selection& selection) {
  Record rows;
  for (const Coefficient& coefficient : selection.coefficients) {
    std::vector<double> row;
    row.reserve(selection.responses.size());
    for (const ResponseFit& fit : selection.responses) row.push_back(fit.coefficients[rows.size()]);
    rows.push_back({coefficient.name, std::move(row)});
  }
  return rows;
}

Record joint_fields(const Selection& selection) {
  const JointFit& joint = *selection.joint;
  Table by_response{{"response", "rss", "r_squared"}};
  for (const ResponseFit& fit : selection.responses)
    by_response.rows.push_back({fit.name, fit.rss, fit.r_squared});
  const auto if_hgic = [&](double value) {
    return is_hgic(selection.criterion_name) ? Value(value) : Value();
  };
  Record fields{{"by_response", std::move(by_response)},
                {"hgic_penalty", if_hgic(joint.penalty)},
                {"hgic_charge", if_hgic(joint.charge)},
                {"models_judged", joint.models_judged},
                {"precision_responses", joint.precision.row_names}};
  fields.push_back({"precision", dense_rows(joint.precision)});
  return fields;
}

Record split_by_response(const std::vector<double>& values, const std::vector<Variable>& responses,
                         bool only_logged) {
  const std::ptrdiff_t rows = std::ssize(values) / std::ssize(responses);
  Record parts;
  auto first = values.begin();
  for (const Variable& response : responses) {
    if (response.log || !only_logged)
      parts.push_back({response.column, std::vector(first, first + rows)});
    first += rows;
  }
  return parts;
}

}  // namespace varsieve
