#pragma once

#include "focus/omission.hpp"
#include "focus/target.hpp"

namespace varsieve::fic {

/// What `focus` knows once the full model is fitted.
struct Setting {
  const Design& design;
  const Refit& refit;
  const FullModel& full;
  const Target& target;
  const Scorer& scorer;

  /// The focus, from a fit of this model.
  double estimate(const Subset& model) const {
    return target.value(coordinates_of(refit.fit(model), design));
  }
};

/// Over every allowed model if `enumerates`, and otherwise over a sample of them that starts from
/// the model `start`.
ModelAverage average_models(const Setting& setting, const FocusOptions& options, bool enumerates,
                            const Subset& start, Job& job);

}  // namespace varsieve::fic
