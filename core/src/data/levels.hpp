#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/job.hpp"
#include "data/text_column.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve {

/// How many rows of a text column or factor hold each of its levels.
std::vector<std::size_t> count_levels(const Column& column);

/// A numeric column that holds `values[i]` wherever `column` holds level i.
Column recode(const Column& column, const std::vector<double>& values);

/// A text column as a factor: missing marks and unused levels go, and spellings of one level merge
/// under the commonest of them. Levels are in byte order, or in numeric order if all are numerals.
Column factor_of_text(const Dataset& data, const Column& column, LevelCase level_case, Job& job);

/// A numeric column as a factor, with levels in numeric order.
Column factor_of_numbers(const Dataset& data, const Column& column, const Job& job);

/// A declared factor as it is, with a note if levels differ only in letter case or Unicode form.
Column checked_factor(const Dataset& data, const Column& factor, LevelCase level_case, Job& job);

/// Finds a level by its text or, failing that, by what other spellings of it share.
class LevelMatcher {
 public:
  LevelMatcher(const std::vector<std::string>& levels, const Unicode& unicode);
  std::optional<int> find(const std::string& text) const;

 private:
  /// 1.0 and TRUE are both 1.
  std::string key(const std::string& text) const;

  const Unicode& unicode_;
  std::map<std::string, int> exact_;
  std::multimap<std::string, int> loose_;
};

}  // namespace varsieve
