#include "cli/tall_tables.hpp"

#include "base/memory.hpp"
#include "base/text.hpp"
#include "cli/table_files.hpp"
#include "cli/terminal.hpp"
#include "data/chunks.hpp"
#include "varsieve/error.hpp"
#include "varsieve/summary.hpp"

namespace varsieve::cli {
namespace {

/// One pass over the files.
class Reading {
 public:
  Reading(const Request& request, const Options& options)
      : request_(request),
        options_(options),
        command_(request, options.threads),
        files_(request, command_.reading()) {}

  bool has_lost_rows() const { return has_lost_rows_; }
  bool can_be_repeated() const { return files_.can_be_reread(); }

  /// Reads only as far as it takes to tell.
  bool is_worth_streaming() {
    Summary(SummaryOptions::serving(options_), context_).check_serves(options_, context_);
    if (files_.can_be_reread() && !is_tall()) return false;
    while (!files_.has_ended()) {
      if (files_.bytes_read() >= TableFiles::chunk_bytes && is_tall()) return true;
      held_.push_back(files_.next());
    }
    return false;
  }

  /// Unless `insists`, it stops while it still has all its rows if they may call for a logistic
  /// model.
  Value run_streamed(bool insists) {
    Summary summary(SummaryOptions::serving(options_), context_);
    summary.check_serves(options_, context_);
    for (const Dataset& chunk : held_) summary.add(chunk, context_);
    if (!insists) summary.check_serves(options_, context_);
    has_lost_rows_ = true;
    held_.clear();
    for (ProgressBar bar; !files_.has_ended();) {
      summary.add(files_.next(), context_);
      bar.show({files_.can_be_reread() ? files_.rows_read() / files_.rows_expected() : 0,
                concat("read ", summary.rows(), " rows")});
    }
    return command_.run({.model = Record{{"summary", summary.to_value()}}});
  }

  Value run_in_memory(std::string_view reason) {
    require_room_for(files_.rows_expected(), files_.columns(), reason);
    if (files_.is_one_plain_file() && !files_.has_ended()) {
      held_.clear();
      Command whole(request_, options_.threads);
      return whole.run({whole.read(request_.files[0])});
    }
    while (!files_.has_ended()) {
      held_.push_back(files_.next());
      require_room_for(files_.rows_expected(), files_.columns(), reason);
    }
    return command_.run({stack_chunks(std::move(held_))});
  }

 private:
  /// Whether a summary would be far smaller than the rows, or they would not fit in any case.
  bool is_tall() const {
    constexpr double rows_per_column = 16;
    const double columns = files_.columns();
    const double expanded = options_.interactions ? columns * (columns + 1) / 2 : columns;
    return files_.rows_expected() >= rows_per_column * expanded ||
           !has_room_for(files_.rows_expected(), columns);
  }

  const Request& request_;
  const Options& options_;
  Context context_ = shell_context();
  Command command_;
  TableFiles files_;
  std::vector<Dataset> held_;
  bool has_lost_rows_ = false;
};

}  // namespace

OptionSpec stream_option() {
  return {.name = "stream",
          .type = OptionSpec::Type::text,
          .default_value = "auto",
          .choices = {"auto", "yes", "no"},
          .help =
              "Keep a summary of the rows in place of the rows. auto does so for a tall table "
              "of over 16 MB, if the method allows."};
}

Value run_on_tables(const Request& request, const Options& options) {
  const std::string mode =
      request.given("stream").is_null() ? "auto" : request.given("stream").text();
  if (!is_among(mode, {"auto", "yes", "no"}))
    throw InputError(
        concat("--stream cannot be ", quote(mode), ". The choices are auto, yes and no."));
  std::optional<Reading> reading(std::in_place, request, options);
  if (mode == "yes") return reading->run_streamed(true);
  if (mode == "no") return reading->run_in_memory("--stream no keeps all the rows.");
  std::string reason = "The table is too short or too wide to stream.";
  try {
    if (reading->is_worth_streaming()) return reading->run_streamed(false);
  } catch (const RowsNeeded& need) {
    reason = need.what();
  }
  if (reading->has_lost_rows()) {
    if (!reading->can_be_repeated())
      throw InputError(reason + " A pipe cannot be read again; --stream no keeps its rows.");
    reading.emplace(request, options);
  }
  return reading->run_in_memory(reason);
}

}  // namespace varsieve::cli
