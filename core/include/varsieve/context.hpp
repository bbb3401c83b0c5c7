#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace varsieve {

/// A report on long work.
struct Progress {
  /// An estimate of the share done, from 0 to 1.
  double fraction = 0;
  std::string message;
};

/// Text functions that need the Unicode tables, which each host language already has. The core
/// carries none, so its defaults are right for ASCII only.
struct Unicode {
  static std::string unchanged(std::string_view text);
  static std::string ascii_lower_case(std::string_view text);
  static std::size_t code_points(std::string_view text);

  /// Normalization form C.
  std::function<std::string(std::string_view)> compose = unchanged;
  /// Normalization form C, with letter case folded.
  std::function<std::string(std::string_view)> fold = ascii_lower_case;
  /// Columns that the text takes on a terminal.
  std::function<std::size_t(std::string_view)> width = code_points;
};

/// How messages write an option: `--max-size 6` or `max_size=6`.
enum class OptionStyle { shell, keyword };

/// What the calling program lends to a call. Every function in it runs on the calling thread only.
struct Context {
  /// Polled during long work. Once it returns true, a search returns the best model so far, and
  /// work with nothing to show throws `Interrupted`.
  std::function<bool()> interrupted = {};
  /// Called a few times a second, once work has lasted long enough to notice.
  std::function<void(const Progress&)> progress = {};
  Unicode unicode = {};
  OptionStyle option_style = OptionStyle::keyword;
};

/// Something that the user should know about a result. `code` is stable; `message` is for people.
struct Note {
  std::string code;
  std::string message;
};

}  // namespace varsieve
