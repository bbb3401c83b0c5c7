# The files that models, summaries, pages, experiments and studies keep.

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

# `file` is a name or a connection.
read_saved <- function(file) {
  name <- quoted(if (is.character(file)) file else summary(file)$description)
  if (is.character(file) && !file.exists(file)) refuse("There is no file ", name, ".")
  text <- paste(readLines(file, encoding = "UTF-8", warn = FALSE), collapse = "\n")
  saved <- tryCatch(jsonlite::parse_json(text), error = function(error) {
    refuse(name, " is not a file that varsieve saved. It is not JSON: ", conditionMessage(error))
  })
  if (!is.list(saved) || is.null(saved[["format"]])) {
    refuse(name, " is not a file that varsieve saved.")
  }
  saved
}

write_saved <- function(saved, file) {
  # As lists, vectors keep all their digits.
  saved <- rapply(saved, function(x) if (length(x) == 1L) x else as.list(x), how = "replace")
  json <- jsonlite::toJSON(
    json_shape(saved),
    auto_unbox = TRUE, null = "null", json_verbatim = TRUE, pretty = TRUE
  )
  write_whole(json, file)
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
