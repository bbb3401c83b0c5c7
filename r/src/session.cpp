#include "session.hpp"

#include <cpp11/as.hpp>
#include <cpp11/protect.hpp>

#include "objective.hpp"
#include "values.hpp"

namespace varsieve::r {

cpp11::function package_function(const char* name) {
  return cpp11::package("varsieve")[name];
}

Objective Session::objective(SEXP function) {
  if (function == R_NilValue) return {};
  return [this, function](std::span<const int> subset) {
    double value = 0;
    enter_r([&] { value = call_objective(function, subset); });
    resume_jump();  // As a C++ exception, which the core lets through.
    return value;
  };
}

std::function<void(const Value&)> Session::checkpoint(SEXP function) {
  if (function == R_NilValue) return {};
  return [this, function](const Value& state) {
    enter_r([&] { cpp11::function{function}(to_r(state)); });
  };
}

Context Session::context() {
  Context context;
  context.interrupted = [this] {
    enter_r(cpp11::check_user_interrupt);
    return jump_ != nullptr;
  };
  if (progress_ != R_NilValue) {
    context.progress = [this](const Progress& report) {
      enter_r([&] { cpp11::function{progress_}(report.fraction, report.message); });
    };
  }
  context.unicode = {.compose = [this](std::string_view text) { return normalize(text, false); },
                     .fold = [this](std::string_view text) { return normalize(text, true); },
                     .width = [this](std::string_view text) { return width(text); }};
  return context;
}

std::string Session::normalize(std::string_view text, bool fold_case) {
  if (is_ascii(text)) return fold_case ? Unicode::ascii_lower_case(text) : std::string(text);
  std::string result(text);
  enter_r([&] {
    result = cpp11::as_cpp<std::string>(package_function("normalize_text")(result, fold_case));
  });
  return result;
}

std::size_t Session::width(std::string_view text) {
  std::size_t columns = text.size();
  if (is_ascii(text)) return columns;
  enter_r([&] { columns = cpp11::as_cpp<int>(package_function("text_width")(std::string(text))); });
  return columns;
}

void Session::enter_r(const std::function<void()>& callback) {
  if (jump_) return;
  try {
    callback();
  } catch (const cpp11::unwind_exception&) {
    jump_ = std::current_exception();
  }
}

void Session::resume_jump() const {
  if (jump_) std::rethrow_exception(jump_);
}

}  // namespace varsieve::r
