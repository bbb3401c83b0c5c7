# A table is how data reach the core without a copy: `blocks`, a list of vectors and matrices, and
# `names`, one for each of their columns.

as_table <- function(x) {
  if (is.list(x) && is.null(dim(x)) || is.data.frame(x)) {
    return(table_of_columns(x))
  }
  if (!is.matrix(x) || is.list(x)) {
    refuse("The data must be a matrix or a data frame, not of class ", quoted(class(x)[1L]), ".")
  }
  list(blocks = list(x), names = fill_names(colnames(x), ncol(x)))
}

table_of_columns <- function(columns) {
  columns <- as.list(columns)
  names <- fill_names(names(columns), length(columns))
  list(blocks = .mapply(plain_column, list(columns, names), NULL), names = names)
}

fill_names <- function(names, count) {
  if (is.null(names)) {
    names <- character(count)
  }
  unnamed <- which(is.na(names) | !nzchar(names))
  names[unnamed] <- sprintf("x%d", unnamed)
  names
}

# Classes that store something other than their value are asked for it.
plain_column <- function(column, name) {
  if (is.null(attributes(column)) || is.factor(column)) {
    return(column)
  }
  if (NCOL(column) != 1L) {
    refuse(
      quoted(name), " has ", NCOL(column), " columns, and a variable must have one. ",
      "Give each column on its own, as in x + I(x^2)."
    )
  }
  if (inherits(column, "POSIXt")) {
    seconds_per_day <- 86400
    return(as.double(column) / seconds_per_day)
  }
  if (is.object(column) && is.double(column)) as.double(column) else column
}

add_column <- function(table, name, column) {
  list(blocks = c(table$blocks, list(plain_column(column, name))), names = c(table$names, name))
}

unused_name <- function(name, table) {
  while (name %in% table$names) {
    name <- paste0(name, "'")
  }
  name
}

is_name <- function(x) {
  is.character(x) && length(x) == 1L
}

# The row names that the user gave, or the row numbers of a data frame.
row_labels <- function(x) {
  if (is.data.frame(x)) attr(x, "row.names") else rownames(x)
}
