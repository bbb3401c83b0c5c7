# A result is the list of the core's fields. What only R knows about the call lies in attributes.

run_verb <- function(task, inputs, options, tables = list()) {
  if (!is.null(inputs$handed$summary) && !task %in% c("select", "path")) {
    refuse("vs_", task, "() needs the rows themselves, not a summary.")
  }
  options <- with_roles(inputs, options)
  fields <- run_task(task, inputs$table, options, inputs$handed, tables = tables)
  # Only a selection has methods that go back to the data.
  if (task == "select") {
    return(new_result(with_matrices(fields), task, inputs))
  }
  new_result(fields, task)
}

# The options as the core takes them.
with_roles <- function(inputs, options) {
  for (name in names(inputs$options)) {
    options[[name]] <- c(inputs$options[[name]], options[[name]])
  }
  options[names(inputs$roles)] <- inputs$roles
  if (is.recursive(options[["family"]])) {
    options$family <- family_name(options$family)
  }
  if (!is.null(options[["event"]])) {
    options$event <- as.character(options$event)
  }
  factors <- options[["penalty_factor"]]
  if (is.numeric(factors) && !is.null(names(factors))) {
    options$penalty_factor <- sprintf("%s=%.17g", names(factors), factors)
  }
  options
}

# Of a family as glm() takes it.
family_name <- function(family) {
  if (is.function(family)) family <- family()
  if (!toString(c(family$family, family$link)) %in% c("gaussian, identity", "binomial, logit")) {
    refuse("The families are gaussian with the identity link, and binomial with the logit link.")
  }
  family$family
}

new_result <- function(fields, task, inputs = NULL) {
  class <- c(sprintf("varsieve_%s", task), "varsieve_result")
  attributes(fields) <- list(
    names = names(fields), class = class, task = task, inputs = inputs, seed = attr(fields, "seed")
  )
  fields
}

require_result <- function(x, task = "result") {
  if (!inherits(x, paste0("varsieve_", task))) {
    source <- if (task == "result") "varsieve" else paste0("vs_", task, "()")
    refuse("Expected a result of ", source, ", not of class ", quoted(class(x)[1L]), ".")
  }
}

as.list.varsieve_result <- function(x, ...) {
  attributes(x) <- list(names = names(x))
  x
}

format.varsieve_result <- function(x, ...) {
  text <- .Call(c_summarize_result, attr(x, "task"), core_fields(x, pictured = FALSE))
  strsplit(text, "\n", fixed = TRUE)[[1L]]
}

print.varsieve_result <- function(x, ...) {
  print(summary(x))
  invisible(x)
}

summary.varsieve_result <- function(object, ...) {
  structure(format(object), class = "varsieve_summary")
}

print.varsieve_summary <- function(x, ...) {
  writeLines(x)
  invisible(x)
}
