# Turns each way of giving data into the inputs of a task:
#
# - `table`, and the `options` that give its columns their roles;
# - `roles`, options that replace the user's, whose values have joined the table;
# - `rows`, labels for the table's rows, or NULL;
# - `pad`, whether fitted values keep a place for each row left out;
# - `transformations`, the calls that made columns of the table, as `written` and as `predictors`
#   of new rows, with the names of their `sources` in the data;
# - `sources`, those columns, and the `environment` in which the calls ran;
# - `left_side`, that of the formula;
# - `handed`, a summary in place of the table, or work that was done elsewhere.

array_inputs <- function(x, y, weights, given_options) {
  if (!missing(x) && is_summary(x)) {
    return(summary_inputs(x, y, weights))
  }
  if (missing(x) || missing(y) || is.language(y)) {
    refuse("Put the formula first, as in vs_select(price ~ ., data), or give both x and y.")
  }
  table <- blank_ignored(as_table(x), given_options[["ignore"]])
  joined <- join_response(table, y, weights)
  added <- add_row_roles(joined$table, given_options)
  options <- joined$options
  options$ignore <- added$ignore
  list(
    table = added$table, options = options, roles = added$roles, rows = row_labels(x), pad = TRUE
  )
}

# The `table` with any values of the response and the weights, and the `options` that name them.
join_response <- function(table, y, weights) {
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
  list(table = table, options = options)
}

# `weights` and `subset` are unevaluated.
formula_inputs <- function(formula, data, weights, subset, na_action, given_options) {
  if (length(formula) != 3L) {
    refuse("The formula needs a response, as in price ~ size.")
  }
  rows <- row_labels(data)
  data <- as_formula_data(data)
  scope <- environment(formula)
  weights <- if (!is.null(weights)) formula_weights(weights, data, scope)
  inputs <- formula_columns(formula, data, names(weights))
  table <- blank_ignored(inputs$table, given_options[["ignore"]])
  if (length(weights) > 0L) {
    name <- unused_name(names(weights), table)
    table[[name]] <- plain_column(weights[[1L]], name)
    inputs$options$weights <- name
  }
  added <- add_row_roles(table, given_options, data)
  inputs$options$ignore <- c(inputs$options$ignore, added$ignore)
  inputs$table <- NULL
  c(
    choose_rows(added$table, rows, if (!is.null(subset)) eval(subset, data, scope), na_action),
    inputs, list(roles = added$roles, environment = scope, left_side = formula[[2L]])
  )
}

# A list of the weights under their name, or NULL.
formula_weights <- function(expression, data, scope) {
  values <- eval(expression, data, scope)
  name <- if (is.symbol(expression)) as.character(expression) else "(weights)"
  if (is_name(values)) {
    name <- values
    values <- eval(as.symbol(name), data, emptyenv())
  }
  if (!is.null(values)) stats::setNames(list(values), name)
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

choose_rows <- function(table, rows, subset, na_action) {
  is_action <- function(name) {
    identical(na_action, if (is.function(na_action)) getExportedValue("stats", name) else name)
  }
  pad <- is_action("na.exclude")
  # The core does the work of these two itself, and says which columns cost how many rows.
  acts <- !pad && !is.null(na_action) && !is_action("na.omit")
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
    if (is.logical(subset)) subset <- subset & !is.na(subset)
    if (!is.null(subset)) frame <- frame[subset, , drop = FALSE]
    if (acts) frame <- match.fun(na_action)(frame)
    table <- as_table(frame)
    rows <- row_labels(frame)
  }
  list(table = table, rows = rows, pad = pad)
}
