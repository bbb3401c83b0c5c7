# The graphical lasso.

run_graphical_lasso <- function(matrix, penalty, start, options) {
  options["penalty"] <- list(penalty)
  if (inherits(start, "varsieve_graphical_lasso")) {
    start <- start$precision
  }
  tables <- if (is.null(start)) list() else list(start = as_table(start))
  fields <- run_task("graphical_lasso", as_table(matrix), options, tables = tables)
  has_names <- !is_matrix(matrix) || !is.null(colnames(matrix))
  fields$precision <- square_matrix(fields$precision, if (has_names) fields$variables)
  new_result(fields, "graphical_lasso")
}

# A symmetric matrix, from the list of its rows.
square_matrix <- function(rows, names) {
  cells <- unlist(rows, use.names = FALSE)
  dim(cells) <- rep(length(rows), 2L)
  dimnames(cells) <- if (!is.null(names)) list(names, names)
  cells
}
