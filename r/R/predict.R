run_predict <- function(model, data, options) {
  table <- new_rows(model, data)
  new_result(run_task("predict", table, options, model_of(model)), "predict")
}

model_of <- function(object) {
  if (inherits(object, "varsieve_model")) {
    return(unclass(object))
  }
  if (!inherits(object, "varsieve_result") || is.null(object[["model"]])) {
    refuse("Expected a model from vs_select() or vs_load().")
  }
  object[["model"]]
}

model_columns <- function(model) {
  vapply(model$variables, `[[`, "", "column")
}

# The table of new data, with the transformations that the model needs.
new_rows <- function(object, data) {
  inputs <- attr(object, "inputs")
  require_same_width(if (length(inputs$table) > 0L) inputs$table[[1L]], data)
  transformed_rows(inputs, data, model_columns(model_of(object)))
}

require_same_width <- function(fitted, new) {
  is_unnamed <- function(x) is_matrix(x) && is.null(colnames(x))
  if (is_unnamed(fitted) && is_unnamed(new) && ncol(fitted) != ncol(new)) {
    refuse(
      "The model was fitted on a matrix of ", ncol(fitted), " columns, but this has ", ncol(new),
      ". Columns without names match by position, so give them all."
    )
  }
}

# Without `needed`, every transformation is made for which `data` has the variables.
transformed_rows <- function(inputs, data, needed = NULL) {
  calls <- inputs$transformations$predictors
  if (is.null(needed)) {
    has_variables <- function(call) any(all.vars(call) %in% c(names(data), colnames(data)))
    needed <- names(Filter(has_variables, calls))
  }
  calls <- calls[names(calls) %in% needed]
  if (is_matrix(data) && length(calls) == 0L) {
    return(as_table(data))
  }
  columns <- as.list(as_formula_data(data))
  # R would look for these elsewhere, and might find something of the same name.
  sources <- intersect(unlist(lapply(calls, all.vars)), inputs$transformations$sources)
  for (name in setdiff(sources, names(columns))) {
    refuse("There is no column ", quoted(name), " for the model to use.")
  }
  columns[names(calls)] <- evaluate_variables(calls, columns, inputs$environment)
  # Other columns stay if they can: the core matches names that differ in case or Unicode form.
  as_table(columns[names(columns) %in% needed | vapply(columns, is_simple_column, NA)])
}

predict.varsieve_model <- function(object, newdata, type = c("response", "link", "class"), ...) {
  chkDots(...)
  prediction <- vs_predict(object, newdata)
  # As with lm, an NA speaks for itself, and the help page covers the scale.
  notes <- prediction$notes
  for (note in notes$message[!notes$code %in% c("missing_rows", "log_response")]) {
    warning(note, call. = FALSE)
  }
  label_rows(on_scale(prediction, match.arg(type), model_of(object)), row_labels(newdata))
}

predict.varsieve_select <- function(object, newdata = NULL,
                                    type = c("response", "link", "class"), ...) {
  if (!is.null(newdata)) {
    return(predict.varsieve_model(object, newdata, type, ...))
  }
  # Fitted values could pass for the predictions that were meant.
  if (...length() > 0L) refuse("predict() takes only newdata and type. Give new rows as newdata.")
  prediction <- run_task("predict", fitted_rows(object), model = object$model)
  line_up(on_scale(prediction, match.arg(type), model_of(object)), object)
}

fitted_rows <- function(result) {
  inputs <- attr(result, "inputs")
  if (!is.null(inputs$handed$summary)) refuse("A summary holds no rows. Predict new data instead.")
  inputs$table
}

on_scale <- function(prediction, type, model) {
  if (type == "class") {
    classes <- model$response$classes
    if (is.null(classes)) refuse("Only a logistic model has classes.")
    return(factor(classes[1L + (prediction$log_odds > 0)], classes))
  }
  if (has_several_responses(model)) {
    columns <- prediction$predictions
    if (type == "link") columns[names(prediction$log_predictions)] <- prediction$log_predictions
    return(do.call(cbind, columns))
  }
  link <- c(prediction$log_predictions, prediction$log_odds)
  if (type == "link" && !is.null(link)) link else prediction$predictions
}

print.varsieve_predict <- function(x, ...) {
  print(x$predictions, ...)
  writeLines(strwrap(sprintf("Note: %s", x$notes$message), exdent = 2L))
  invisible(x)
}
