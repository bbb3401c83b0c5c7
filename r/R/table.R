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
  for (j in classed_or_shaped(columns)) {
    columns[[j]] <- plain_column(columns[[j]], names(columns)[j])
  }
  columns
}

# The places of the columns that have a class or dimensions. A loop in R is slow on wide data.
classed_or_shaped <- function(columns) {
  .Call(c_classed_or_shaped, columns)
}

is_simple_column <- function(column) {
  typeof(column) %in% c("logical", "integer", "double", "character") && is.null(dim(column))
}

# A column that the core cannot read, such as a list, does no harm if it is ignored.
blank_ignored <- function(table, ignore) {
  if (is.character(ignore)) {
    for (j in which(names(table) %in% ignore)) {
      if (!is_simple_column(table[[j]])) table[[j]] <- rep(NA, length(table[[j]]))
    }
  }
  table
}

# A plain list, in which columns without names are x1, x2 and so on, as those of a matrix are.
named_columns <- function(x) {
  names <- if (is.null(names(x))) character(length(x)) else names(x)
  if (!isTRUE(all(nzchar(names, keepNA = TRUE)))) {
    unnamed <- which(is.na(names) | !nzchar(names))
    names[unnamed] <- sprintf("x%d", unnamed)
  }
  attributes(x) <- list(names = names)
  x
}

# One of the two forms that the binding reads: R's own matrix, or a dgCMatrix.
plain_matrix <- function(x) {
  if (inherits(x, "sparseMatrix")) compressed_columns(x) else if (is.matrix(x)) x else as.matrix(x)
}

plain_column <- function(column, name) {
  if (is.null(attributes(column))) {
    return(column)
  }
  if (NCOL(column) != 1L) {
    refuse(
      quoted(name), " has ", NCOL(column), " columns, and a variable must have one. ",
      "Give each column on its own."
    )
  }
  if (is.data.frame(column)) {
    return(plain_column(column[[1L]], name))
  }
  if (is.object(column) && !is.factor(column)) stored_values(column) else column
}

# A class may store something other than its values, so it is asked for them and for its gaps.
stored_values <- function(column) {
  if (inherits(column, "POSIXt")) {
    seconds_per_day <- 86400
    return(as.double(column) / seconds_per_day)
  }
  if (inherits(column, "difftime")) {
    return(as.double(column, units = "days"))
  }
  if (inherits(column, "Matrix")) {
    return(as.double(column))
  }
  # Without its methods, as after readRDS(), the bits of the integers would pass for doubles.
  if (inherits(column, "integer64")) loadNamespace("bit64")
  values <- if (is.double(column)) as.double(column) else unclass(column)
  if (is.atomic(column) && anyNA(column)) values[as.vector(is.na(column))] <- NA
  values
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
