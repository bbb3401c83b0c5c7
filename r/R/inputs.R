# Turns each way of giving data into the inputs of a task:
#
# - `table`, and the `options` that give its columns their roles;
# - `rows`, labels for the table's rows, or NULL;
# - `pad`, whether fitted values keep a place for each row left out;
# - `transformations`, the calls that made columns of the table, as `written` and as `predictors`
#   of new rows, and the `environment` in which they ran.

array_inputs <- function(x, y, weights) {
  table <- as_table(x)
  options <- list(y = y, weights = weights)
  for (role in names(options)) {
    given <- options[[role]]
    if (is.null(given) || is_name(given)) next
    options[[role]] <- unused_name(role, table)
    table <- add_column(table, options[[role]], given)
  }
  list(table = table, options = options, rows = row_labels(x), pad = TRUE)
}

# `weights` and `subset` are unevaluated.
formula_inputs <- function(formula, data, weights, subset, na_action) {
  if (length(formula) != 3L) {
    refuse("The formula needs a response, as in price ~ size.")
  }
  data <- as_formula_data(data)
  scope <- environment(formula)
  weight_values <- eval(weights, data, scope)
  weight_name <- if (is.symbol(weights)) as.character(weights) else "(weights)"
  if (is_name(weight_values)) {
    weight_name <- weight_values
    weight_values <- eval(as.symbol(weight_name), data, emptyenv())
  }

  plan <- plan_columns(formula, function() dot_columns(data, c(all.vars(formula[[2L]]), weight_name)))
  columns <- evaluate_variables(plan$variables, data, scope)
  written <- Filter(is.call, plan$variables[plan$used])
  predictors <- Map(stats::makepredictcall, columns[names(written)], written)

  table <- as_table(columns[plan$used])
  options <- plan$options
  if (!is.null(weight_values)) {
    options$weights <- unused_name(weight_name, table)
    table <- add_column(table, options$weights, weight_values)
  }
  c(
    choose_rows(table, row_labels(data), eval(subset, data, scope), na_action),
    list(
      options = options, environment = scope,
      transformations = list(written = written, predictors = predictors)
    )
  )
}

as_formula_data <- function(data) {
  if (is.null(data) || is.list(data) || is.environment(data)) data else as.data.frame(data)
}

dot_columns <- function(data, taken) {
  if (!is.list(data)) {
    refuse("A dot in the formula stands for the columns of a data frame. Pass one as data.")
  }
  columns <- fill_names(names(data), length(data))
  if (anyDuplicated(columns)) {
    refuse("Two columns are named ", quoted(columns[anyDuplicated(columns)]), ". Rename one.")
  }
  columns[!columns %in% taken]
}

# The formula's `variables`, the labels of those `used`, and the `options` that make its terms.
plan_columns <- function(formula, dot) {
  response <- label_of(formula[[2L]])
  terms <- expand_terms(formula[[3L]], dot)
  in_terms <- c(terms$first, terms$second)
  if (response %in% in_terms) {
    refuse("The response ", quoted(response), " is also on the right side of the formula.")
  }
  labels <- as.character(names(terms$variables))
  predictors <- labels[labels %in% in_terms]
  is_product <- !is.na(terms$second)
  list(
    variables = c(stats::setNames(list(formula[[2L]]), response), terms$variables),
    used = c(response, predictors),
    options = list(
      y = response,
      interaction = paste(terms$first[is_product], terms$second[is_product], sep = ":"),
      ignore = setdiff(predictors, terms$first[!is_product])
    )
  )
}

# A variable that is NULL stands for the column with its label.
evaluate_variables <- function(variables, data, scope) {
  from_dot <- lengths(variables) == 0L
  if (any(from_dot)) {
    places <- match(names(variables)[from_dot], fill_names(names(data), length(data)))
    variables[from_dot] <- .subset(data, places)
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
  counts <- lengths(table$blocks)
  if (any(counts != counts[1L])) {
    odd <- which.max(counts != counts[1L])
    refuse(
      quoted(table$names[odd]), " has length ", counts[odd], ", but the response has ",
      counts[1L], "."
    )
  }
  if (length(rows) != counts[1L]) {
    rows <- seq_len(counts[1L])
  }
  if (acts || !is.null(subset)) {
    frame <- structure(table$blocks, names = table$names, row.names = rows, class = "data.frame")
    if (!is.null(subset)) frame <- frame[subset, , drop = FALSE]
    if (acts) frame <- na_action(frame)
    table <- as_table(frame)
    rows <- row_labels(frame)
  }
  list(table = table, rows = rows, pad = pad)
}
