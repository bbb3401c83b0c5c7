#pragma once

#include <optional>
#include <vector>

#include "data/design.hpp"
#include "model/subset.hpp"
#include "predictors/standardization.hpp"

namespace varsieve {

/// A design before and after the pre-screen, if the options ask for one. The screen looks at the
/// response, so cross-validation starts from the whole and screens again in each fold.
class Screened {
 public:
  /// `whole` must outlive this.
  Screened(const Design& whole, const Options& options, Job& job);

  /// The same screen of another design, which holds the same observations.
  Screened on(const Design& whole) const { return {whole, staying_}; }

  const Design& whole() const { return whole_; }
  const Design& design() const { return narrowed_ ? *narrowed_ : whole_; }
  bool removed_any() const { return narrowed_.has_value(); }

  /// From the terms or columns of `design()` to those of the whole.
  Subset in_whole(Subset terms) const;
  std::vector<LinearFit> in_whole(std::vector<LinearFit> fits) const;

 private:
  Screened(const Design& whole, Subset staying);

  const Design& whole_;
  Subset staying_;
  std::optional<Design> narrowed_;
};

}  // namespace varsieve
