#pragma once

#include <memory>
#include <string>
#include <vector>

#include "data/design.hpp"
#include "varsieve/assess.hpp"

namespace varsieve {

/// One of the ways to select that are compared.
struct Procedure {
  std::string name;
  /// Through `resolve_options`.
  Options options;
  /// Whether its own settings change the candidate terms.
  bool has_own_terms = false;
  /// Of all rows, before any pre-screen. Procedures with the same terms share one.
  std::shared_ptr<const Design> design = {};
};

/// Every method under every criterion, as yet without designs. Throws `InputError` if an option is
/// out of range or would have no effect.
std::vector<Procedure> list_procedures(const AssessmentOptions& options, OptionStyle style);

/// Sets the designs, which all have the same rows.
void encode_for(std::vector<Procedure>& procedures, const Dataset& data, Job& job);
/// Makes the observations of a table of counts the rows of those designs.
void unpack_counts(std::vector<Procedure>& procedures, Job& job);

}  // namespace varsieve
