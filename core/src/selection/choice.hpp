#pragma once

#include <optional>
#include <vector>

#include "selection/candidates.hpp"
#include "selection/prescreen.hpp"
#include "selection/settings.hpp"
#include "tuning/cross_validation.hpp"
#include "tuning/proposal.hpp"

namespace varsieve {

/// What a method chose, in the screened design's terms, before it is refitted and named for the
/// user.
struct Choice {
  Settings settings;
  Constraints constraints;
  Precision precision = {};
  /// The first is the choice.
  std::vector<Proposal> top = {};
  std::vector<Proposal> by_size = {};
  std::vector<StepTaken> steps = {};
  Stop stop = Stop::finished;
  /// No allowed model scores below this.
  std::optional<double> bound = {};
  bool proved = false;
  /// The coefficients of the choice, if they are not to be those of least squares.
  std::optional<LinearFit> penalized = {};
  /// In the same form, for Li and Lin's procedure.
  std::optional<LinearFit> standard_errors = {};
  std::vector<CvPoint> cv = {};
  SearchLog search = {};
};

/// Runs the procedure that `options` describe, which have been through `resolve_options`.
Choice choose(const Screened& screened, const Options& options, Job& job);
/// For options that ask for no pre-screen.
Choice choose(const Design& design, const Options& options, Job& job);
/// The first, but throws if it finds no model.
Choice choose_or_refuse(const Screened& screened, const Options& options, Job& job);
/// Its three ways.
Choice choose_subset(const Screened& screened, const Options& options, Job& job);
Choice choose_on_path(const Screened& screened, const Options& options, Job& job);
Choice choose_by_li_and_lin(const Design& design, const Options& options, Job& job);

/// A choice of a subset by least squares and a formula, with what was searched.
struct LinearChoice {
  Choice choice;
  Basis basis;
  Candidates candidates;
};
LinearChoice choose_linear_subset(const Design& design, const Options& options, Job& job);

/// Each of these fills the lists of `choice` from the proposals that its constraints allow, one for
/// each set of terms, and returns the index of the first, or nothing if none is allowed.
std::optional<int> rank_by_criterion(const std::vector<Proposal>& proposals, const Options& options,
                                     Choice& choice);
std::optional<int> rank_by_cv(std::vector<Proposal> proposals, const CvCurve& curve,
                              const Options& options, Choice& choice);
/// For proposals that each have a `value`, of which less is better. Ties go to the earlier.
std::optional<int> rank_by_value(const std::vector<Proposal>& proposals, const Options& options,
                                 Choice& choice);

}  // namespace varsieve
