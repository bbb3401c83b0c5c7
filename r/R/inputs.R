# Turns each way of giving data into the inputs of a task:
#
# - `table`, and the `options` that give its columns their roles;
# - `roles`, options that replace the user's, whose values have joined the table;
# - `rows`, labels for the table's rows, or NULL;
# - `pad`, whether fitted values keep a place for each row left out;
# - `transformations`, the calls that made columns of the table, as `written` and as `predictors`
#   of new rows, and the `environment` in which they ran;
# - `left_side`, that of the formula;
# - `handed`, a summary in place of the table, or work that was done elsewhere.

array_inputs <- function(x, y, weights, given_options) {
  if (!missing(x) && is_summary(x)) {
    return(summary_inputs(x, y, weights))
  }
  if (missing(x) || is.language(y)) {
    refuse("Put the formula first, as in vs_select(price ~ ., data).")
  }
  table <- as_table(x)
  options <- list(y = y)
  options$weights <- weights
  if (NCOL(y) > 1L) {
    responses <- response_table(y, table)
    table <- c(table, responses)
    options$y <- names(responses)
  }
  for (role in setdiff(names(options), if (names_columns(options$y, table)) "y")) {
    given <- options[[role]]
    if (is_name(given)) next
    name <- unused_name(role, table)
    table[[name]] <- plain_column(given, name)
    options[[role]] <- name
  }
  added <- add_row_roles(table, given_options)
  options$ignore <- added$ignore
  list(
    table = added$table, options = options, roles = added$roles, rows = row_labels(x), pad = TRUE
  )
}

# `weights` and `subset` are unevaluated.
formula_inputs <- function(formula, data, weights, subset, na_action, given_options) {
  if (length(formula) != 3L) {
    refuse("The formula needs a response, as in price ~ size.")
  }
  rows <- row_labels(data)
  data <- as_formula_data(data)
  scope <- environment(formula)
  weight_values <- if (!is.null(weights)) eval(weights, data, scope)
  weight_name <- if (is.symbol(weights)) as.character(weights) else "(weights)"
  if (is_name(weight_values)) {
    weight_name <- weight_values
    weight_values <- eval(as.symbol(weight_name), data, emptyenv())
  }

  dot <- function() dot_columns(data, c(all.vars(formula[[2L]]), weight_name))
  plan <- plan_columns(formula, dot)
  columns <- evaluate_variables(plan$variables, data, scope)
  written <- Filter(is.call, plan$variables[plan$used & lengths(plan$variables) > 0L])
  predictors <- Map(stats::makepredictcall, columns[names(written)], written)

  options <- plan$options
  columns <- columns[plan$used]
  is_response <- seq_along(columns) <= length(options$y)
  responses <- spread_responses(columns[is_response], columns[!is_response])
  options$y <- names(responses)
  table <- as_table(c(responses, columns[!is_response]))
  if (!is.null(weight_values)) {
    options$weights <- unused_name(weight_name, table)
    table[[options$weights]] <- plain_column(weight_values, options$weights)
  }
  added <- add_row_roles(table, given_options, data)
  options$ignore <- c(options$ignore, added$ignore)
  c(
    choose_rows(added$table, rows, if (!is.null(subset)) eval(subset, data, scope), na_action),
    list(
      options = options, roles = added$roles, environment = scope, left_side = formula[[2L]],
      transformations = list(written = written, predictors = predictors)
    )
  )
}

as_formula_data <- function(data) {
  if (is.null(data) || is.environment(data)) {
    return(data)
  }
  if (inherits(data, "Matrix")) {
    refuse("A formula cannot read a Matrix. Give the data as x and y, without a formula.")
  }
  named_columns(if (is.list(data)) data else as.data.frame(data))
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

# The formula's `variables`, which of them are `used`, and the `options` that make its terms.
plan_columns <- function(formula, dot) {
  responses <- response_variables(formula[[2L]])
  terms <- expand_terms(formula[[3L]], dot)
  in_terms <- c(terms$first, terms$second)
  for (response in intersect(names(responses), in_terms)) {
    refuse("The response ", quoted(response), " is also on the right side of the formula.")
  }
  used <- names(terms$variables) %in% in_terms
  is_product <- !is.na(terms$second)
  multiplied <- c(terms$first[is_product], terms$second[is_product])
  list(
    variables = c(responses, terms$variables),
    used = c(rep(TRUE, length(responses)), used),
    options = list(
      y = names(responses),
      interaction = paste(terms$first[is_product], terms$second[is_product], sep = ":"),
      ignore = unique(multiplied[!multiplied %in% terms$first[!is_product]])
    )
  )
}

# A variable that is NULL stands for the column with its label.
evaluate_variables <- function(variables, data, scope) {
  from_dot <- lengths(variables) == 0L
  if (any(from_dot)) {
    variables[from_dot] <- data[names(variables)[from_dot]]
  }
  # One call for them all, since eval() copies the list of columns each time.
  variables[!from_dot] <- eval(as.call(c(list, unname(variables[!from_dot]))), data, scope)
  variables
}

choose_rows <- function(table, rows, subset, na_action) {
  na_action <- match.fun(if (is.null(na_action)) stats::na.omit else na_action)
  pad <- identical(na_action, stats::na.exclude)
  # The core does the work of these two itself, and says which columns cost how many rows.
  acts <- !pad && !identical(na_action, stats::na.omit)
  counts <- lengths(table)
  if (any(counts != counts[1L])) {
    odd <- which.max(counts != counts[1L])
    refuse(
      quoted(names(table)[odd]), " has length ", counts[odd], ", but the response has ",
      counts[1L], "."
    )
  }
  if (length(rows) != counts[1L]) {
    rows <- seq_len(counts[1L])
  }
  if (acts || !is.null(subset)) {
    frame <- structure(table, row.names = rows, class = "data.frame")
    if (!is.null(subset)) frame <- frame[subset, , drop = FALSE]
    if (acts) frame <- na_action(frame)
    table <- as_table(frame)
    rows <- row_labels(frame)
  }
  list(table = table, rows = rows, pad = pad)
}
