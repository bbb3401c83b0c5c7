# Model files, which the command line and Python read and write too.

vs_save <- function(model, file) {
  if (is_summary(model)) {
    if (length(attr(model, "inputs")$transformations$written) > 0L) {
      refuse("Only R can compute this summary's terms, so a file cannot hold it. Use saveRDS().")
    }
    write_saved(saved_summary(model), file)
    return(invisible(file))
  }
  saved <- model_of(model)
  written <- attr(model, "inputs")$transformations$written
  saved$variables <- lapply(saved$variables, portable_variable, written)
  write_saved(saved, file)
  invisible(file)
}

vs_load <- function(file) {
  saved <- read_saved(file)
  if (identical(saved[["format"]], "varsieve-summary")) {
    return(merge_saved(list(saved)))
  }
  structure(.Call(c_check_model, saved), class = "varsieve_model")
}

print.varsieve_model <- function(x, ...) {
  terms <- if (length(x$terms) == 0L) "1" else vapply(x$terms, `[[`, "", "name")
  label <- function(response) sprintf(if (response$log) "log(%s)" else "%s", response$column)
  response <- toString(vapply(model_responses(x), label, ""), width = 60L)
  line <- paste("A varsieve model:", response, "~", paste(terms, collapse = " + "))
  writeLines(strwrap(encodeString(line), exdent = 2L))
  invisible(x)
}

# Restates a transformed variable in terms of its column, where the core can do what R did.
portable_variable <- function(variable, written) {
  call <- written[[variable$column]]
  if (is.null(call)) {
    return(variable)
  }
  of_column <- length(call) == 2L && is.symbol(call[[2L]]) && !variable$log
  is_factor <- length(variable$levels) > 0L
  if (!of_column || !operator_of(call) %in% if (is_factor) c("factor", "as.factor") else "log") {
    refuse(
      "Only R can compute ", variable$column, ", so a model file cannot hold this model. ",
      "Add it to the data as a column, or use saveRDS()."
    )
  }
  variable$column <- as.character(call[[2L]])
  variable$log <- !is_factor
  variable
}
