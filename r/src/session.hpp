#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <cpp11/function.hpp>

#include "varsieve/context.hpp"
#include "varsieve/optimize.hpp"
#include "varsieve/value.hpp"

namespace varsieve::r {

/// A function in the package's namespace.
cpp11::function package_function(const char* name);

/// Lends R's services to one call of the core.
///
/// R leaves a callback by a long jump, on an interrupt or an error. That must not cross the core,
/// whose threads are running. So the jump is held, the core is asked to stop, and the jump goes on
/// once the core has returned.
class Session {
 public:
  /// `progress` is an R function of a fraction and a message, or NULL.
  explicit Session(SEXP progress = R_NilValue) : progress_(progress) {}

  /// Returns `work(context)`, unless a jump was held meanwhile.
  auto lend(const auto& work) {
    try {
      auto result = work(context());
      resume_jump();
      return result;
    } catch (...) {
      resume_jump();
      throw;
    }
  }

  /// `function` is as for `call_objective`. If it is NULL, the objective is empty.
  Objective objective(SEXP function);
  /// `function` takes a state, or is NULL.
  std::function<void(const Value&)> checkpoint(SEXP function);

 private:
  Context context();
  std::string normalize(std::string_view text, bool fold_case);
  std::size_t width(std::string_view text);

  /// Runs `callback` and holds its jump. R is not entered again while one is held.
  void enter_r(const std::function<void()>& callback);
  void resume_jump() const;

  SEXP progress_;
  std::exception_ptr jump_;
};

}  // namespace varsieve::r
