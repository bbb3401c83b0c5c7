# The usual questions about a fitted model, for the result of vs_select().

coef.varsieve_select <- function(object, ...) {
  object$coefficients
}

nobs.varsieve_select <- function(object, ...) {
  object$rows_used
}

fitted.varsieve_select <- function(object, ...) {
  predict(object, type = if (is.null(object$event)) "link" else "response")
}

residuals.varsieve_select <- function(object, type = "response", ...) {
  if (!identical(type, "response")) {
    refuse("These residuals are of type \"response\". For others, use vs_lm() or vs_glm().")
  }
  line_up(response_values(object), object) - fitted(object)
}

deviance.varsieve_select <- function(object, ...) {
  object[[loss_name(object)]]
}

# R's default would return the field `model`.
model.frame.varsieve_select <- function(formula, ...) {
  chosen_frame(formula)
}

confint.varsieve_select <- function(object, parm, level, ...) {
  refuse("Textbook intervals do not hold for a model that the data chose. Use vs_infer().")
}

formula.varsieve_select <- function(x, ...) {
  variables <- lapply(x$model$variables, function(variable) {
    contrast_expression(variable, variable_expression(variable, x))
  })
  terms <- lapply(x$model$terms, function(term) {
    parts <- variables[term$variables + 1L]
    if (length(parts) == 1L) {
      parts[[1L]]
    } else if (term$variables[1L] == term$variables[2L]) {
      bquote(I(.(parts[[1L]])^2))
    } else {
      call(":", parts[[1L]], parts[[2L]])
    }
  })
  make_formula(response_expression(x), terms, x)
}

tidy.varsieve_select <- function(x, ...) {
  values <- coef(x)
  if (!is.matrix(values)) {
    return(data.frame(term = names(values), estimate = unname(values)))
  }
  data.frame(
    response = colnames(values)[col(values)], term = rownames(values)[row(values)],
    estimate = c(values)
  )
}

glance.varsieve_select <- function(x, ...) {
  data.frame(
    size = length(x$selected), r.squared = x$r_squared, as.list(x)[loss_name(x)],
    criterion = x$criterion$name, criterion.value = x$criterion$value,
    proved.best = x$proved_best, penalized = x$penalized, nobs = x$rows_used
  )
}

loss_name <- function(result) {
  if (is.null(result$event)) "rss" else "deviance"
}

# From one value for each row of the table to one for each row that the user expects.
line_up <- function(values, result) {
  inputs <- attr(result, "inputs")
  values <- label_rows(values, inputs$rows)
  used <- is_row_used(result)
  if (inputs$pad) {
    return(replace(values, !used, NA))
  }
  if (is.matrix(values)) values[used, , drop = FALSE] else values[used]
}

is_row_used <- function(result) {
  left_out <- result$rows_left_out
  replace(rep(TRUE, result$rows_used + length(left_out)), left_out, FALSE)
}

response_expression <- function(result) {
  responses <- model_responses(result$model)
  expressions <- lapply(responses, variable_expression, result)
  if (length(responses) == 1L) {
    return(expressions[[1L]])
  }
  written <- attr(result, "inputs")$left_side
  is_logged <- any(vapply(responses, `[[`, NA, "log"))
  if (is.null(written) || is_logged) as.call(c(quote(cbind), expressions)) else written
}

variable_expression <- function(variable, result) {
  written <- attr(result, "inputs")$transformations$written[[variable$column]]
  expression <- if (is.null(written)) as.symbol(variable$column) else written
  if (variable$log) call("log", expression) else expression
}

# A part of a split column is a polynomial in it.
contrast_expression <- function(variable, expression) {
  k <- variable$contrast
  if (length(k) == 0L) {
    return(expression)
  }
  centred <- bquote((.(expression) - .(variable$centre)))
  slope <- if (length(k) == 2L) k[2L] else bquote((.(k[2L]) + .(k[3L]) * .(centred)))
  bquote(I(.(k[1L]) + .(slope) * .(centred)))
}

make_formula <- function(response, terms, result) {
  right <- if (length(terms) == 0L) 1 else Reduce(function(a, b) call("+", a, b), terms)
  scope <- attr(result, "inputs")$environment
  stats::as.formula(call("~", response, right), env = if (is.null(scope)) globalenv() else scope)
}
