# Usage: Rscript front_ends.R PROBLEMS
#
# Runs each problem of a JSON list through the R package, and prints the results as JSON.

run <- function(problem) {
  table <- utils::read.csv(problem$table, check.names = FALSE, encoding = "UTF-8")
  fit <- do.call(varsieve::vs_select, c(list(table), lapply(problem$options, unlist)))
  model <- varsieve::vs_load(problem$model)
  list(
    fields = names(as.list(fit)),
    selected = I(fit$selected),
    coefficients = as.list(fit$coefficients),
    rss = fit$top$rss[1],
    rivals = lapply(fit$top$terms, I),
    notes = I(fit$notes$code),
    predictions = I(unname(suppressWarnings(stats::predict(model, table))))
  )
}

problems <- jsonlite::read_json(commandArgs(trailingOnly = TRUE))
cat(jsonlite::toJSON(lapply(problems, run), auto_unbox = TRUE, digits = I(17), na = "null"))
