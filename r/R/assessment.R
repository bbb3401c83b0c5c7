# Prediction error and focused selection.

run_assess <- function(inputs, options, test) {
  if (is.null(test)) {
    if (has_parallel_plan()) {
      options <- with_seed(options)
      inputs$handed$saved <- run_shards("assess", inputs$table, with_roles(inputs, options))
    }
    return(run_verb("assess", inputs, options))
  }
  responses <- inputs$options$y
  is_pair <- is.list(test) && !is.data.frame(test) && length(test) == 2L && NCOL(test[[1L]]) > 1L
  table <- transformed_rows(inputs, if (is_pair) test[[1L]] else test)
  if (is_pair) {
    table <- c(table, as_table(stats::setNames(as.data.frame(test[[2L]]), responses)))
  }
  run_verb("assess", inputs, options, list(test = table))
}

run_focus <- function(inputs, options, at, rows) {
  if (!is.null(names(at))) {
    values <- transformed_rows(inputs, as.list(at))
    # The core knows log(x) as a column, and x only if the formula has that too.
    sources <- unlist(lapply(inputs$transformations$written, all.vars))
    values <- values[!names(values) %in% setdiff(sources, names(inputs$table))]
    as_text <- function(x) if (is.double(x)) sprintf("%.17g", x) else as.character(x)
    at <- paste0(names(values), "=", vapply(values, as_text, ""))
  }
  options$at <- at
  tables <- if (is.null(rows)) list() else list(rows = transformed_rows(inputs, rows))
  run_verb("focus", inputs, options, tables)
}
