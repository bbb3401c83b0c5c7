#include "multivariate/joint_data.hpp"

#include <algorithm>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "data/redundancy.hpp"
#include "numeric/householder.hpp"

namespace varsieve {

JointData::JointData(const Basis& basis, const Design& design, Job& job)
    : basis(basis),
      columns_offered(design.columns() + design.screened()),
      responses(basis.matrix.rows(), 0) {
  const int count = design.responses();
  const auto label = [&](int j) { return design.response_at(j).label(); };
  const int rows = basis.matrix.rows();
  Basis as_terms{basis, Matrix(rows, count), sequence(count + 1)};
  for (int j = 0; j < count; ++j)
    std::copy_n(basis.matrix.col(basis.columns() + j), rows, as_terms.matrix.col(j));
  const std::vector<double> lengths = normalize(as_terms.matrix.columns(), rows);
  const std::vector<int> twins = find_twins(as_terms);

  std::vector<int> places(count);
  std::vector<std::string> constant;
  std::vector<std::string> repeats;
  for (int j = 0; j < count; ++j) {
    const double total = lengths[j] * lengths[j];
    if (total == 0) {
      constant.push_back(quote(label(j)));
    } else if (twins[j] != j) {
      repeats.push_back(concat(quote(label(j)), " (same as ", quote(label(twins[j])), ")"));
      totals_with_repeats[places[twins[j]]] += total;
    } else {
      places[j] = responses.cols();
      std::copy_n(as_terms.matrix.col(j), rows, responses.append_column());
      names.push_back(label(j));
      totals.push_back(total);
      totals_with_repeats.push_back(total);
    }
  }
  const auto note = [&](const char* code, const char* what, const std::vector<std::string>& parts) {
    if (parts.empty()) return;
    job.note(code, concat(what, " are fitted, but left out of the criterion and the precision ",
                          "matrix: ", in_words(parts), "."));
  };
  note("constant_response", "Constant responses", constant);
  note("duplicate_response", "Responses that duplicate another", repeats);
}

}  // namespace varsieve
