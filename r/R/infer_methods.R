# The usual questions about a fitted model, for the result of vs_infer().

# A factor has no single coefficient, and goes by the name of its term.
test_names <- function(tests) {
  as.character(ifelse(is.na(tests$coefficient), tests$term, tests$coefficient))
}

coef.varsieve_infer <- function(object, ...) {
  stats::setNames(as.double(object$tests$estimate), test_names(object$tests))
}

confint.varsieve_infer <- function(object, parm, level = object$level, ...) {
  if (!isTRUE(all.equal(level, object$level))) {
    refuse("The intervals have level ", object$level, ". Pass another level to vs_infer().")
  }
  ends <- cbind(as.double(object$tests$lower), as.double(object$tests$upper))
  dimnames(ends) <- list(test_names(object$tests), sprintf("%g %%", 50 + c(-50, 50) * level))
  if (missing(parm)) ends else ends[parm, , drop = FALSE]
}

nobs.varsieve_infer <- function(object, ...) {
  object$rows_used
}

tidy.varsieve_infer <- function(x, ...) {
  tests <- x$tests
  data.frame(
    term = test_names(tests), estimate = as.double(tests$estimate), df = as.integer(tests$df),
    p.value = as.double(tests$p_value), conf.low = as.double(tests$lower),
    conf.high = as.double(tests$upper)
  )
}

glance.varsieve_infer <- function(x, ...) {
  data.frame(
    route = x$route, exact = x$exact, procedure = x$procedure, size = length(x$selected),
    sigma = c(x$sigma$value, NA_real_)[[1L]], level = x$level, nobs = x$rows_used
  )
}
