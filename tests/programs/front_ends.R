# Usage: Rscript front_ends.R PROBLEMS
#
# Runs each problem of a JSON list through the R package, and prints the results as JSON.

run_select <- function(table, options, problem) {
  fit <- do.call(varsieve::vs_select, c(list(table), options))
  model <- varsieve::vs_load(problem$model)
  list(
    fields = names(as.list(fit)),
    selected = I(fit$selected),
    coefficients = as.list(fit$coefficients),
    penalized = fit$penalized,
    tuning = Filter(length, fit$tuning),
    cv = I(as.double(fit$cv$error)),
    rss = fit$rss,
    effort = I(as.double(c(fit[["starts"]], fit$starts_at_best, fit$models_scored))),
    trace = I(as.double(fit$trace$best)),
    rivals = lapply(fit$top$terms, I),
    notes = I(fit$notes$code),
    predictions = I(unname(suppressWarnings(stats::predict(model, table))))
  )
}

run_responses <- function(table, options, problem) {
  fit <- do.call(varsieve::vs_select, c(list(table), options))
  list(
    fields = names(as.list(fit)),
    selected = I(fit$selected),
    coefficients = c(t(fit$coefficients)),
    precision = c(fit$precision),
    predictions = c(stats::predict(varsieve::vs_load(problem$model), table))
  )
}

run_path <- function(table, options, problem) {
  path <- do.call(varsieve::vs_path, c(list(table), options))
  list(
    fields = names(as.list(path)),
    columns = I(rownames(path$coefficients)),
    grid = I(c(path$lambdas, path$deltas)),
    intercepts = I(path$intercepts),
    coefficients = I(as.vector(path$coefficients)),
    events = I(path$events$term),
    notes = I(path$notes$code)
  )
}

run_infer <- function(table, options, problem) {
  tested <- do.call(varsieve::vs_infer, c(list(table), options))
  list(
    fields = names(as.list(tested)),
    route = tested$route,
    terms = I(tested$tests$term),
    tests = I(unlist(tested$tests[c("p_value", "lower", "upper")], use.names = FALSE)),
    selection_rows = I(as.integer(tested$selection_rows)),
    notes = I(tested$notes$code)
  )
}

run <- function(problem) {
  table <- utils::read.csv(problem$table, check.names = FALSE, encoding = "UTF-8")
  verb <- switch(problem$verb,
    select = run_select, responses = run_responses, path = run_path, infer = run_infer
  )
  verb(table, lapply(problem$options, unlist), problem)
}

results <- lapply(jsonlite::read_json(commandArgs(trailingOnly = TRUE)), run)
cat(jsonlite::toJSON(results, auto_unbox = TRUE, digits = I(17), na = "null"))
