# Computes the columns that a formula names.

# The `table`, the `options` that make its terms, the `transformations` and their `sources`.
formula_columns <- function(formula, data, weights_name) {
  scope <- environment(formula)
  dot <- function() dot_columns(data, c(all.vars(formula[[2L]]), weights_name))
  terms <- expand_terms(formula[[3L]], dot)
  left <- response_variables(formula[[2L]])
  right <- right_side(terms, data, scope)
  for (response in names(left)[names(left) %in% names(right$columns)]) {
    refuse("The response ", quoted(response), " is also on the right side of the formula.")
  }
  # Spares eval() its copy of a wide table.
  is_column <- is.symbol(formula[[2L]]) && is.list(data) && any(names(data) == names(left))
  responses <- if (is_column) data[names(left)] else evaluate_variables(left, data, scope)
  written <- c(only_calls(left), right$written)
  predictors <- c(predictors_of(only_calls(left), responses), right$predictors)
  responses <- spread_responses(responses, right$columns)
  sources <- if (length(written) > 0L && is.list(data)) {
    data[names(data) %in% unlist(lapply(written, all.vars))]
  }
  list(
    table = as_table(c(responses, right$columns)),
    options = c(list(y = names(responses)), product_options(right$terms)),
    transformations = list(written = written, predictors = predictors, sources = names(sources)),
    sources = sources
  )
}

dot_columns <- function(data, taken) {
  if (!is.list(data)) {
    refuse("A dot in the formula stands for the columns of a data frame. Pass one as data.")
  }
  columns <- names(data)
  if (anyDuplicated(columns)) {
    refuse("Two columns are named ", quoted(columns[anyDuplicated(columns)]), ". Rename one.")
  }
  columns[!columns %in% taken]
}

# The `columns` that the `terms` use, and the calls that made them.
right_side <- function(terms, data, scope) {
  # Unused ones are evaluated too, so that a misspelt name after a minus is an error.
  columns <- evaluate_variables(terms$variables, data, scope)
  used <- c(terms$first, terms$second[!is.na(terms$second)])
  if (!identical(used, names(columns))) {
    is_used <- names(columns) %in% used
    columns <- columns[is_used]
    terms$variables <- terms$variables[is_used]
  }
  written <- only_calls(terms$variables)
  right <- list(
    terms = terms, columns = columns, written = written,
    predictors = predictors_of(written, columns)
  )
  for (j in classed_or_shaped(columns)) {
    if (is.matrix(columns[[j]]) && ncol(columns[[j]]) > 1L) {
      right <- spread_matrix(right, names(columns)[j])
    }
  }
  right
}

# Each column of a matrix becomes a variable of its own, such as poly(a, 2)[, 1].
spread_matrix <- function(right, label) {
  values <- right$columns[[label]]
  places <- as.double(seq_len(ncol(values)))
  keys <- colnames(values)
  is_named <- isTRUE(all(nzchar(keys, keepNA = TRUE))) && !anyDuplicated(keys)
  if (!is_named || all(keys == places)) keys <- places
  parts_of <- function(calls) {
    whole <- if (is.null(calls[[label]])) as.symbol(label) else calls[[label]]
    lapply(keys, function(key) bquote(.(whole)[, .(key)]))
  }
  written <- parts_of(right$written)
  names(written) <- labels <- vapply(written, label_of, "")
  others <- names(right$written) != label
  columns <- stats::setNames(lapply(places, function(j) values[, j]), labels)
  list(
    terms = replace_variable(right$terms, label, written),
    columns = splice(right$columns, label, columns),
    written = c(right$written[others], written),
    predictors = c(right$predictors[others], stats::setNames(parts_of(right$predictors), labels))
  )
}

only_calls <- function(variables) {
  variables <- variables[lengths(variables) > 0L]
  variables[vapply(variables, is.call, NA)]
}

# The calls that give the same columns for new rows, such as scale() with its centre.
predictors_of <- function(calls, columns) {
  for (label in names(calls)) {
    calls[[label]] <- stats::makepredictcall(columns[[label]], calls[[label]])
  }
  calls
}

# A variable that is only multiplied is no candidate by itself.
product_options <- function(terms) {
  is_product <- !is.na(terms$second)
  if (!any(is_product)) {
    return(list())
  }
  first <- terms$first[is_product]
  second <- terms$second[is_product]
  list(
    interaction = paste(first, second, sep = ":"),
    ignore = setdiff(c(first, second), terms$first[!is_product])
  )
}

# A variable that is NULL stands for the column with its label.
evaluate_variables <- function(variables, data, scope) {
  from_dot <- lengths(variables) == 0L
  if (any(from_dot)) {
    variables[from_dot] <- data[names(variables)[from_dot]]
  }
  if (!all(from_dot)) {
    # One call for them all, since eval() copies the list of columns each time.
    all_of_them <- as.call(c(list, variables[!from_dot], use.names = FALSE))
    variables[!from_dot] <- eval(all_of_them, data, scope)
  }
  variables
}
