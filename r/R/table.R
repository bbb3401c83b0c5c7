# A table is how data reach the core without a copy: a list whose elements are named columns, or
# unnamed matrices of columns, dense or sparse.

as_table <- function(x) {
  if (is_matrix(x) && !is.list(x)) {
    return(list(plain_matrix(x)))
  }
  if (!is.list(x) || is.array(x)) {
    refuse("The data must be a matrix or a data frame, not of class ", quoted(class(x)[1L]), ".")
  }
  columns <- named_columns(x)
  for (j in seq_along(columns)) {
    column <- columns[[j]]
    if (!is.null(attributes(column))) columns[[j]] <- plain_column(column, names(columns)[j])
  }
  columns
}

# A plain list, in which columns without names are x1, x2 and so on, as those of a matrix are.
named_columns <- function(x) {
  names <- if (is.null(names(x))) character(length(x)) else names(x)
  unnamed <- which(is.na(names) | !nzchar(names))
  names[unnamed] <- sprintf("x%d", unnamed)
  attributes(x) <- list(names = names)
  x
}

# One of the two forms that the binding reads: R's own matrix, or a dgCMatrix.
plain_matrix <- function(x) {
  if (inherits(x, "sparseMatrix")) compressed_columns(x) else if (is.matrix(x)) x else as.matrix(x)
}

# Classes that store something other than their value are asked for it.
plain_column <- function(column, name) {
  if (is.null(attributes(column))) {
    return(column)
  }
  if (NCOL(column) != 1L) {
    refuse(
      quoted(name), " has ", NCOL(column), " columns, and a variable must have one. ",
      "Give each column on its own, as in x + I(x^2)."
    )
  }
  if (is.data.frame(column)) {
    return(plain_column(column[[1L]], name))
  }
  if (inherits(column, "POSIXt")) {
    seconds_per_day <- 86400
    return(as.double(column) / seconds_per_day)
  }
  holds_doubles <- is.double(column) || inherits(column, "Matrix")
  if (is.object(column) && holds_doubles) as.double(column) else column
}

column_names <- function(table) {
  c(names(table), if (length(table) > 0L) dimnames(table[[1L]])[[2L]])
}

unused_name <- function(name, table) {
  taken <- column_names(table)
  while (any(taken == name, na.rm = TRUE)) {
    name <- paste0(name, "'")
  }
  name
}

is_matrix <- function(x) {
  is.matrix(x) || inherits(x, "Matrix")
}

is_name <- function(x) {
  is.character(x) && length(x) == 1L
}

# The row names that the user gave, or the row numbers of a data frame.
row_labels <- function(x) {
  if (is_matrix(x)) rownames(x) else attr(x, "row.names")
}
