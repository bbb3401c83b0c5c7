# design, screen and simulate: their calls of the core.

run_design <- function(factor_table, augment, candidates, options) {
  tables <- list(augment = runs_table(augment), candidates = runs_table(candidates))
  options <- with_factors_as_text(options)
  new_result(run_task("design", runs_table(factor_table), options, tables = tables), "design")
}

as.data.frame.varsieve_design <- function(x, ...) {
  x$design
}

vs_save_runs <- function(design, file) {
  require_result(design, "design")
  write_sheet(design$csv, file)
  invisible(file)
}

run_screen <- function(folder, table, stage, options) {
  file <- function(stage, suffix) file.path(folder, paste0("stage", stage, ".", suffix))
  if (is.null(stage)) stage <- max(0L, which(file.exists(file(1:2, "json"))))
  saved <- if (stage != 0L) read_saved(file(stage, "json"))
  if (stage != 0L && is.null(table)) table <- read_sheet(file(stage, "csv"))
  options <- with_factors_as_text(options)
  fields <- run_task("screen", runs_table(table), options, model = list(saved = saved))
  planned <- fields$stage_planned
  if (!is.null(planned)) {
    require_new(file(planned, c("csv", "json")))
    dir.create(folder, showWarnings = FALSE, recursive = TRUE)
    write_sheet(fields$csv, file(planned, "csv"))
    write_saved(fields$plan, file(planned, "json"))
  }
  new_result(fields, "screen")
}

run_simulate <- function(design, state, merge, options) {
  saved <- lapply(unname(c(merge, if (!is.null(state) && file.exists(state)) state)), read_saved)
  if (has_parallel_plan()) {
    options <- with_seed(options)
    saved <- c(saved, run_shards("simulate", runs_table(design), options, saved))
    if (!is.null(options$time_limit)) options$time_limit <- 0
  }
  fields <- run_task(
    "simulate", runs_table(design), options,
    model = list(saved = saved),
    checkpoint = if (!is.null(state)) function(now) write_saved(now, state)
  )
  new_result(fields, "simulate")
}

as.data.frame.varsieve_simulate <- function(x, ...) {
  x$results
}

runs_table <- function(x) {
  if (inherits(x, "varsieve_design")) x <- x$design
  if (is.null(x)) list() else as_table(x)
}

with_factors_as_text <- function(options) {
  factors <- options[["factor"]]
  if (is.list(factors) && !is.null(names(factors))) {
    options$factor <- paste0(names(factors), "=", vapply(factors, paste, "", collapse = ","))
  }
  options
}
