# Several responses, on their way to the core and back.

# The expressions on the left of a formula, under their labels.
response_variables <- function(left) {
  if (operator_of(left) != "cbind") {
    return(`names<-`(list(left), label_of(left)))
  }
  variables <- as.list(left)[-1L]
  labels <- vapply(variables, label_of, "", USE.NAMES = FALSE)
  given <- nzchar(names(variables))
  labels[given] <- names(variables)[given]
  stats::setNames(variables, labels)
}

# A named list of responses, with each matrix or data frame in it replaced by its columns.
spread_responses <- function(responses, table) {
  if (length(responses) == 1L && is.null(dim(responses[[1L]]))) {
    return(responses)
  }
  spread <- function(values, label) {
    if (NCOL(values) == 1L) {
      return(stats::setNames(list(values), label))
    }
    if (inherits(values, "Matrix")) values <- as.matrix(values)
    places <- seq_len(ncol(values))
    names <- if (is.null(colnames(values))) character(ncol(values)) else colnames(values)
    unnamed <- is.na(names) | !nzchar(names)
    names[unnamed] <- vapply(paste0(label, places[unnamed]), unused_name, "", table)
    columns <- if (is.list(values)) as.list(values) else lapply(places, function(j) values[, j])
    stats::setNames(columns, names)
  }
  columns <- do.call(c, unname(Map(spread, responses, names(responses))))
  shared <- intersect(names(columns), column_names(table))
  if (length(shared) > 0L) {
    refuse("The response ", quoted(shared[1L]), " is also among the predictors.")
  }
  columns
}

response_table <- function(y, table) {
  if (NROW(y) != NROW(table[[1L]])) {
    refuse("x has ", NROW(table[[1L]]), " rows, but y has ", NROW(y), ".")
  }
  as_table(spread_responses(list(y = y), table))
}

# Whether `y` lists the names of responses, rather than a class for each row.
names_columns <- function(y, table) {
  is.character(y) && is.null(dim(y)) &&
    (length(y) != NROW(table[[1L]]) || (!anyDuplicated(y) && all(y %in% column_names(table))))
}

has_several_responses <- function(model) {
  length(model[["further"]]) > 0L
}

model_responses <- function(model) {
  c(list(model$response), lapply(model[["further"]], `[[`, "response"))
}

# The fields of a selection, with the core's lists of rows as matrices.
with_matrices <- function(fields) {
  if (!is.null(fields[["precision"]])) {
    fields$precision <- square_matrix(fields$precision, fields$precision_responses)
  }
  if (has_several_responses(fields$model)) {
    fields$coefficients <- do.call(rbind, fields$coefficients)
    colnames(fields$coefficients) <- fields$response
  }
  fields
}

# `values` has an element for each row, or for several responses a row.
label_rows <- function(values, labels) {
  if (is.matrix(values)) `rownames<-`(values, labels) else stats::setNames(values, labels)
}
