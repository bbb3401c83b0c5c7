# Reads columns of the model matrix out of the core, so that R repeats none of its encoding. The
# values of a column are the predictions of a model that has only that column, with coefficient 1.

linear_predictor <- function(model, table) {
  on_scale(run_task("predict", table, model = model), "link", model)
}

# `model` cut down to one term, which multiplies `variables`.
lone_term <- function(model, variables, coefficients) {
  model$intercept <- 0
  model["further"] <- list(NULL)
  model$variables <- variables
  model$terms <- list(
    list(name = "term", variables = seq_along(variables) - 1L, coefficients = coefficients)
  )
  model
}

number_values <- function(model, variable, table) {
  plain <- list(
    column = variable$column, log = variable$log,
    levels = NULL, shares = NULL, centre = 0, half_range = NULL, contrast = NULL
  )
  linear_predictor(lone_term(model, list(plain), 1), table)
}

# Each level predicts its own number. The shares make an unseen level predict none of them.
factor_values <- function(model, variable, table) {
  codes <- seq_along(variable$levels) - 1L
  variable$shares <- ifelse(codes <= 1L, 0.5, 0)
  predicted <- linear_predictor(lone_term(model, list(variable), codes[-1L]), table)
  structure(match(predicted, codes), levels = variable$levels, class = "factor")
}

response_values <- function(result) {
  model <- result$model
  table <- fitted_rows(result)
  if (has_several_responses(model)) {
    columns <- lapply(model_responses(model), number_values, model = model, table = table)
    return(do.call(cbind, stats::setNames(columns, result$response)))
  }
  if (is.null(result$event)) {
    return(number_values(model, model$response, table))
  }
  classes <- list(
    column = model$response$column, log = FALSE, levels = model$response$classes, centre = 0,
    half_range = NULL, contrast = NULL
  )
  as.double(factor_values(model, classes, table)) - 1
}

# Whether the term is a variable as it stands: not a product, nor a part of a split one.
is_plain_term <- function(term, model) {
  length(term$variables) == 1L && length(model$variables[[term$variables + 1L]]$contrast) == 0L
}

# A vector, a factor, or for a product with several columns a matrix.
term_values <- function(model, term, table) {
  variables <- model$variables[term$variables + 1L]
  if (is_plain_term(term, model)) {
    read <- if (length(variables[[1L]]$levels) > 0L) factor_values else number_values
    return(read(model, variables[[1L]], table))
  }
  parts <- seq_along(term$coefficients)
  columns <- lapply(parts, function(part) {
    linear_predictor(lone_term(model, variables, as.double(parts == part)), table)
  })
  if (length(parts) == 1L) columns[[1L]] else do.call(cbind, columns)
}
