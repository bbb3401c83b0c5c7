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
  json <- jsonlite::toJSON(
    json_shape(saved),
    auto_unbox = TRUE, null = "null", json_verbatim = TRUE, pretty = TRUE
  )
  write_whole(json, file)
  invisible(file)
}

# A file that has a name is replaced whole or not at all.
write_whole <- function(text, file) {
  write_to <- function(target) writeLines(sub("\n$", "", text), target, useBytes = TRUE)
  if (!is.character(file)) {
    return(write_to(file))
  }
  target <- normalizePath(file, mustWork = FALSE) # Writes through a link.
  draft <- tempfile(tmpdir = dirname(target))
  on.exit(unlink(draft))
  # R only warns of a full disk, as it closes the file, and of a failure to rename.
  withCallingHandlers(
    {
      write_to(draft)
      file.rename(draft, target)
    },
    warning = function(cause) refuse("Cannot write ", quoted(file), ": ", conditionMessage(cause))
  )
}

vs_load <- function(file) {
  text <- paste(readLines(file, encoding = "UTF-8", warn = FALSE), collapse = "\n")
  saved <- tryCatch(jsonlite::parse_json(text), error = function(error) {
    refuse("This is not a varsieve model file, since it is not JSON: ", conditionMessage(error))
  })
  if (is.list(saved) && identical(saved[["format"]], "varsieve-summary")) {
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

# R cannot tell an array of one from a scalar, and jsonlite writes only 15 of a double's 17 digits.
json_shape <- function(value, name = "") {
  arrays <- c("variables", "levels", "shares", "contrast", "terms", "coefficients", "further")
  if (is.list(value) || name %in% arrays) {
    items <- as.list(value)
    names <- if (is.null(names(items))) character(length(items)) else names(items)
    return(Map(json_shape, items, names))
  }
  if (!is.double(value)) {
    return(value)
  }
  structure(if (is.na(value)) "null" else sprintf("%.17g", value), class = "json")
}
