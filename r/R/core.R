# Calls into the C++ core, and the functions that it calls back.

run_task <- function(task, table, options = list(), model = NULL, objective = NULL,
                     tables = list(), checkpoint = NULL, show_progress = interactive()) {
  options <- with_seed(options)
  progress <- NULL
  if (show_progress) {
    line <- progress_line()
    on.exit(line$clear())
    progress <- line$show
  }
  given <- list(table, model, objective, tables, checkpoint)
  fields <- .Call(c_run_task, task, given, options, progress)
  attr(fields, "seed") <- options[["seed"]]
  fields
}

with_seed <- function(options) {
  if (is.null(options[["seed"]]) && "seed" %in% names(options)) {
    options$seed <- sample.int(.Machine$integer.max, 1L)
  }
  options
}

# One line of the console that each report overwrites.
progress_line <- function() {
  shown <- FALSE
  overwrite <- function(text) {
    width <- getOption("width") - 1L
    message("\r", formatC(strtrim(text, width), width = -width), "\r", appendLF = FALSE)
  }
  list(
    show = function(fraction, report) {
      shown <<- TRUE
      overwrite(sprintf("%3.0f%% %s", 100 * fraction, report))
    },
    clear = function() if (shown) overwrite("")
  )
}

# Stops because the data or the options cannot be used.
refuse <- function(...) {
  stop(errorCondition(paste0(...), class = "varsieve_input_error"))
}

quoted <- function(text) {
  encodeString(text, quote = "\"")
}

# Text that is not valid UTF-8 has no normal form, and counts as its bytes.
normalize_text <- function(text, fold_case) {
  if (validUTF8(text)) utf8::utf8_normalize(text, map_case = fold_case) else text
}

text_width <- function(text) {
  utf8::utf8_width(text, utf8 = TRUE)
}
