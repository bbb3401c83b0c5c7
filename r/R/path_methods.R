# The usual questions about a fitted model, for the result of vs_path().

coef.varsieve_path <- function(object, ...) {
  points <- length(object$intercepts)
  intercepts <- sparse_matrix("(Intercept)", 0:points, integer(points), object$intercepts)
  rbind(intercepts, object$coefficients)
}

nobs.varsieve_path <- function(object, ...) {
  object$rows_used
}

tidy.varsieve_path <- function(x, ...) {
  coefficients <- coef(x)
  cells <- Matrix::mat2triplet(coefficients)
  frame <- data.frame(term = rownames(coefficients)[cells$i], step = cells$j, estimate = cells$x)
  parameter <- if (is.null(x$deltas)) "lambda" else "delta"
  frame[[parameter]] <- x[[paste0(parameter, "s")]][cells$j]
  frame
}

glance.varsieve_path <- function(x, ...) {
  data.frame(
    method = x$method, steps = length(x$sizes), knots = x$knots, max.size = max(0L, x$sizes),
    max.gap = max(0, x$gaps), converged = x$converged, nobs = x$rows_used
  )
}
