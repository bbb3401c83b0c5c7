#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/path.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

namespace pooling {
struct Contents;
}

struct SummaryOptions {
  /// Only the options that say what the columns mean are used, and the seed and the threads.
  Options selection = {};
  int folds = 10;
  int repeats = 1;

  /// For a summary that serves one call with these options, and no more.
  static SummaryOptions serving(const Options& options);

  void describe(auto& field) {
    borrow(selection, field, [](std::string_view /*group*/, std::string_view name) {
      return is_among(name,
                      {"y", "keep", "ignore", "categorical", "log", "weights", "frequency_weights",
                       "interactions", "interaction", "squares", "square", "seed", "threads"});
    });
    field.group("Cross-validation");
    field("folds", folds, Between{1, limits::resamples},
          "The folds to keep apart. 1 makes the summary smaller, but rules out cross-validation.");
    field("repeats", repeats, Between{1, limits::resamples}, "How many times to deal the folds.");
  }
};

/// All that least squares needs of a table, gathered a chunk of rows at a time. Its size does not
/// depend on the number of rows, and summaries of different rows merge.
class Summary {
 public:
  explicit Summary(const SummaryOptions& options, const Context& context = {});

  /// Takes in more rows, with the same columns in any order. A row's fold depends on its place in
  /// the whole table. `first_row` is that of the chunk's first, from 0; if unset, the chunk follows
  /// the rows so far. After an `InputError` the summary is as it was.
  void add(const Dataset& chunk, const Context& context = {},
           std::optional<std::size_t> first_row = {});
  /// Takes in the rows of a summary that was made with the same options.
  void merge(const Summary& other, const Context& context = {});

  /// All that were added, and those of them that are complete and have weight.
  std::size_t rows() const;
  std::size_t rows_used() const;
  std::vector<std::string> columns() const;
  const SummaryOptions& options() const;
  /// Throws `RowsNeeded` if the options ask for more than a summary can give, or if the rows so far
  /// could belong to a logistic model.
  void check_serves(const Options& options, const Context& context = {}) const;

  /// The saved form, which is plain data.
  Value to_value() const;
  /// Throws `InputError` unless `saved` is a whole, consistent summary.
  static Summary from_value(const Value& saved, std::optional<int> threads = {});

  const pooling::Contents& contents() const { return *contents_; }

 private:
  /// Copies share their contents until one of them changes.
  pooling::Contents& own_contents();

  std::shared_ptr<pooling::Contents> contents_;
};

/// What the rows themselves would give, but `rows_left_out` is empty. The options that the summary
/// was made with still apply. Throws `RowsNeeded` if they ask for more than it holds.
Selection select(const Summary& summary, const Options& options = {}, const Context& context = {});
CoefficientPath path(const Summary& summary, const Options& options = {},
                     const Context& context = {});

}  // namespace varsieve
