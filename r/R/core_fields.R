# A result's fields, back in the shapes that the core reads. Unless `pictured`, large ones that only
# pictures need may be left out.

core_fields <- function(x, pictured) {
  UseMethod("core_fields")
}

core_fields.varsieve_result <- function(x, pictured) {
  as.list(x)
}

core_fields.varsieve_select <- function(x, pictured) {
  if (!pictured) x[["precision"]] <- NULL
  if (is.matrix(x$coefficients)) {
    x$coefficients <- apply(x$coefficients, 1L, unname, simplify = FALSE)
  }
  as.list(x)
}

core_fields.varsieve_path <- function(x, pictured) {
  matrix <- x$coefficients
  x[c("coefficients", "columns")] <- NULL
  if (pictured) {
    values <- stats::setNames(matrix@x, rownames(matrix)[matrix@i + 1L])
    points <- seq_len(ncol(matrix))
    x$coefficients <- unname(split(values, factor(rep(points, diff(matrix@p)), points)))
  }
  as.list(x)
}

core_fields.varsieve_graphical_lasso <- function(x, pictured) {
  x[c("precisions", if (!pictured) "precision")] <- NULL
  as.list(x)
}

core_fields.varsieve_report <- function(x, pictured) {
  lapply(as.list(x), function(field) {
    if (inherits(field, "varsieve_result")) core_fields(field, pictured) else field
  })
}
