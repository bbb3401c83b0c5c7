#include "objective.hpp"

#include <algorithm>
#include <csetjmp>

#include <cpp11/protect.hpp>
#include <cpp11/sexp.hpp>

namespace varsieve::r {
namespace {

using cpp11::safe;

/// Where R keeps a jump while the core unwinds. It must outlive every C++ frame.
SEXP continuation() {
  static SEXP token = cpp11::unwind_protect([] {
    SEXP made = R_MakeUnwindCont();
    R_PreserveObject(made);
    return made;
  });
  return token;
}

/// Old releases of cpp11 switch off any `unwind_protect` that runs inside another. That would
/// expose the core to jumps when an objective itself calls the package, so R is asked directly.
SEXP evaluate(SEXP call) {
  const auto body = [](void* code) { return Rf_eval(static_cast<SEXP>(code), R_BaseEnv); };
  const auto leave = [](void* target, Rboolean is_jump) {
    if (is_jump == TRUE) std::longjmp(*static_cast<std::jmp_buf*>(target), 1);
  };
  std::jmp_buf here;
  if (setjmp(here) != 0) throw cpp11::unwind_exception(continuation());
  return R_UnwindProtect(body, call, leave, &here, continuation());
}

}  // namespace

double call_objective(SEXP function, std::span<const int> subset) {
  const cpp11::sexp items = safe[Rf_allocVector](INTSXP, std::ssize(subset));
  std::ranges::transform(subset, INTEGER(items), [](int item) { return item + 1; });
  const cpp11::sexp call = safe[Rf_lang2](function, items);
  return REAL_ELT(evaluate(call), 0);
}

}  // namespace varsieve::r
