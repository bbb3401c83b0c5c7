# design, screen and simulate: their calls of the core, and their files.

run_design <- function(factor_table, augment, candidates, options) {
  tables <- list(augment = runs_table(augment), candidates = runs_table(candidates))
  options <- with_factors_as_text(options)
  new_result(run_task("design", runs_table(factor_table), options, tables = tables), "design")
}

as.data.frame.varsieve_design <- function(x, ...) {
  x$design
}

vs_save_runs <- function(design, file) {
  if (!inherits(design, "varsieve_design")) {
    refuse("Expected a result of vs_design(), not of class ", quoted(class(design)[1L]), ".")
  }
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

require_new <- function(files) {
  for (file in files[file.exists(files)]) {
    refuse(quoted(file), " exists already, and may hold results. Move it away first.")
  }
}

write_sheet <- function(text, file) {
  require_new(file)
  write_whole(text, file)
}

# Every cell is read as text, which the core interprets.
read_sheet <- function(file) {
  lines <- sub("^\ufeff", "", readLines(file, encoding = "UTF-8", warn = FALSE))
  utils::read.csv(
    text = lines[grepl("[^,]", lines)], colClasses = "character", check.names = FALSE,
    fill = FALSE, row.names = NULL, encoding = "UTF-8"
  )
}

read_saved <- function(file) {
  if (!file.exists(file)) refuse("There is no file ", quoted(file), ".")
  text <- paste(readLines(file, encoding = "UTF-8", warn = FALSE), collapse = "\n")
  saved <- tryCatch(jsonlite::parse_json(text), error = function(error) NULL)
  if (!is.list(saved) || is.null(saved[["format"]])) {
    refuse(quoted(file), " is not a file that varsieve saved.")
  }
  saved
}

# As lists, a study's sums keep all their digits.
write_saved <- function(saved, file) {
  saved <- rapply(saved, function(x) if (length(x) == 1L) x else as.list(x), how = "replace")
  saved <- json_shape(saved)
  json <- jsonlite::toJSON(
    saved,
    auto_unbox = TRUE, null = "null", json_verbatim = TRUE, pretty = TRUE
  )
  write_whole(json, file)
}
