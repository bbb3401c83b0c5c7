# Results as HTML: a whole page, or a fragment for a notebook.

vs_html <- function(x, file = NULL) {
  require_result(x)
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
