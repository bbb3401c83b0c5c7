# Summaries of rows, from which linear models are selected. A summary is its saved form.

run_accumulate <- function(inputs, options, into) {
  calls <- inputs$transformations
  for (name in names(calls$written)) {
    call <- calls$written[[name]]
    if (!identical(call, calls$predictors[[name]]) || uses_other_rows(call, inputs)) {
      refuse(name, " would differ from chunk to chunk. Compute it with fixed constants.")
    }
  }
  handed <- list(parts = if (!is.null(into)) list(saved_summary(into)))
  saved <- run_task("accumulate", inputs$table, with_roles(inputs, options), model = handed)
  new_summary(saved, inputs[names(inputs) %in% c("transformations", "environment", "left_side")])
}

# Whether half of the rows get other values on their own, as from x - mean(x). FALSE if the call
# cannot be made on them alone.
uses_other_rows <- function(call, inputs) {
  first_half <- function(x) utils::head(x, NROW(x) %/% 2L)
  values_of <- function(columns) as.vector(eval(call, columns, inputs$environment))
  tryCatch(
    {
      alone <- values_of(lapply(inputs$sources, first_half))
      among_all <- first_half(values_of(inputs$sources))
      length(alone) == length(among_all) && length(alone) > 0L &&
        !isTRUE(all.equal(alone, among_all))
    },
    error = function(cause) FALSE,
    warning = function(cause) FALSE
  )
}

vs_merge <- function(...) {
  summaries <- unname(list(...))
  if (length(summaries) == 0L) refuse("Give the summaries to merge.")
  merge_saved(lapply(summaries, saved_summary), attr(summaries[[1L]], "inputs"))
}

print.varsieve_accumulated <- function(x, ...) {
  writeLines(sprintf("A varsieve summary of %.0f rows and %d columns", x$rows, length(x$columns)))
  invisible(x)
}

merge_saved <- function(parts, inputs = NULL) {
  options <- list(threads = getOption("varsieve.threads"))
  new_summary(run_task("accumulate", list(), options, model = list(parts = parts)), inputs)
}

new_summary <- function(saved, inputs) {
  structure(saved, class = "varsieve_accumulated", inputs = inputs)
}

is_summary <- function(x) {
  inherits(x, "varsieve_accumulated")
}

saved_summary <- function(x) {
  if (!is_summary(x)) refuse("Expected a summary from vs_accumulate(), not ", class(x)[1L], ".")
  attributes(x) <- list(names = names(x))
  x
}

summary_inputs <- function(summary, y, weights) {
  options <- list(y = if (!missing(y)) y)
  options$weights <- weights
  own <- list(table = list(), options = options, handed = list(summary = saved_summary(summary)))
  c(own, attr(summary, "inputs"))
}
