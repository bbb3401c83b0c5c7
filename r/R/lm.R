vs_lm <- function(object) {
  frame <- frame_for(object, "gaussian", "vs_glm")
  fit <- stats::lm(frame, contrasts = treatment_contrasts(frame))
  fit$call <- call("lm", formula = formula(fit$terms))
  fit
}

vs_glm <- function(object) {
  frame <- frame_for(object, "binomial", "vs_lm")
  fit <- stats::glm(frame, stats::binomial(), contrasts = treatment_contrasts(frame))
  fit$call <- call("glm", formula = formula(fit$terms), family = quote(binomial))
  fit
}

frame_for <- function(object, family, otherwise) {
  require_result(object, "select")
  if (object$family != family) {
    refuse("This model's family is ", object$family, ". Use ", otherwise, "().")
  }
  chosen_frame(object)
}

treatment_contrasts <- function(frame) {
  contrasts <- lapply(Filter(is.factor, frame), function(column) "contr.treatment")
  if (length(contrasts) > 0L) contrasts
}

# The model frame of the chosen model. Each term is one variable in it, so a product keeps the
# core's coding whichever main effects are present.
chosen_frame <- function(result) {
  model <- result$model
  inputs <- attr(result, "inputs")
  terms <- chosen_terms(result)
  columns <- c(
    list(response_values(result)),
    lapply(model$terms, term_values, model = model, table = inputs$table)
  )
  names(columns) <- vapply(as.list(attr(terms, "variables"))[-1L], label_of, "")
  if (!is.null(inputs$options$weights)) {
    weights <- list(column = inputs$options$weights, log = FALSE)
    columns[["(weights)"]] <- number_values(model, weights, inputs$table)
  }

  used <- is_row_used(result)
  rows <- if (is.null(inputs$rows)) seq_along(used) else inputs$rows
  frame <- structure(columns, row.names = rows, class = "data.frame")[used, , drop = FALSE]
  left_out <- stats::setNames(which(!used), rows[!used])
  class(left_out) <- if (inputs$pad) "exclude" else "omit"
  structure(frame, terms = terms, na.action = if (!all(used)) left_out)
}

chosen_terms <- function(result) {
  model <- result$model
  variables <- lapply(model$terms, function(term) {
    if (!is_plain_term(term, model)) {
      return(as.symbol(term$name))
    }
    variable_expression(model$variables[[term$variables + 1L]], result)
  })
  response <- response_expression(result)
  terms <- stats::terms(make_formula(response, variables, result))
  predictors <- lapply(model$terms, term_predictor, result = result)
  attr(terms, "predvars") <- as.call(c(quote(list), response, predictors))
  terms
}

# The call with which predict.lm() makes a term's values from new data.
term_predictor <- function(term, result) {
  columns <- unique(model_columns(result$model)[term$variables + 1L])
  calls <- attr(result, "inputs")$transformations$predictors
  sources <- lapply(columns, function(column) {
    if (is.null(calls[[column]])) as.symbol(column) else calls[[column]]
  })
  as.call(c(term_reader(result$model, term, columns), sources))
}

term_reader <- function(model, term, columns) {
  # Forced, so that the function does not hold on to the whole result.
  force(model)
  force(term)
  force(columns)
  function(...) term_values(model, term, as_table(stats::setNames(list(...), columns)))
}
