# Results as HTML: a whole page, or a fragment for a notebook.

vs_html <- function(x, file = NULL) {
  page <- html_of(x, list(command = spell_call(x), seed = attr(x, "seed")))
  if (is.null(file)) {
    return(page)
  }
  if (file.exists(file) && !grepl("[.]html?$", file, ignore.case = TRUE)) {
    refuse(quoted(file), " exists already, and is not a page.")
  }
  write_whole(page, file)
  invisible(page)
}

html_of <- function(x, provenance = NULL) {
  .Call(c_html_of_result, attr(x, "task"), core_fields(x, pictured = TRUE), provenance)
}

# Those of the call of a verb that is under way. do.call() puts the data themselves there.
users_arguments <- function(task) {
  verb <- get(paste0("vs_", task))
  is_short <- function(word) is.language(word) || (is.atomic(word) && length(word) <= 20L)
  for (frame in rev(seq_len(sys.nframe()))) {
    if (identical(sys.function(frame), verb)) {
      words <- as.list(sys.call(frame))[-1L]
      return(replace(words, !vapply(words, is_short, NA), list(quote(data))))
    }
  }
}

spell_call <- function(x) {
  words <- as.list(attr(x, "arguments"))
  if (!is.null(attr(x, "seed"))) words$seed <- as.double(attr(x, "seed"))
  deparse1(as.call(c(as.name(paste0("vs_", attr(x, "task"))), words)))
}

# nolint start: object_name_linter. These are methods for the generics of other packages.
repr_html.varsieve_result <- function(obj, ...) {
  html_of(obj)
}

knit_print.varsieve_result <- function(x, ...) {
  if (!knitr::is_html_output(excludes = c("markdown", "gfm"))) {
    return(print(x))
  }
  knitr::asis_output(paste0("\n```{=html}\n", html_of(x), "```\n"))
}
# nolint end
