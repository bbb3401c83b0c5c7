# A user's objective sees subsets as logical vectors, and the core as numbers of items.

run_optimize <- function(objective, items, options) {
  if (!is.function(objective)) {
    refuse("The objective must be a function, not of class ", quoted(class(objective)[1L]), ".")
  }
  options$items <- items
  options["start"] <- list(as_bits(options[["start"]]))
  on_subsets <- function(subset) {
    mask <- to_mask(subset, items)
    one_number(objective(mask))
  }
  fields <- run_task("optimize", list(), options, objective = on_subsets)
  new_result(fields, "optimize", list(items = items))
}

vs_mask <- function(result) {
  require_result(result, "optimize")
  to_mask(result$items, attr(result, "inputs")$items)
}

to_mask <- function(subset, items) {
  replace(logical(items), subset, TRUE)
}

# The option `start`, as the text that the core reads.
as_bits <- function(start) {
  if (is.null(start) || is.character(start)) {
    return(start)
  }
  if (!is.atomic(start) || !all(start %in% 0:1)) {
    refuse("start must be a logical vector without NA, or a text like \"0110\".")
  }
  paste(ifelse(start == 1, "1", "0"), collapse = "")
}

one_number <- function(returned) {
  is_number <- is.numeric(returned) || (is.logical(returned) && anyNA(returned))
  if (!is_number || length(returned) != 1L) {
    refuse(
      "The objective must return one number, but returned a value of class ",
      quoted(class(returned)[1L]), " and length ", length(returned),
      ". Return NA to rule a subset out."
    )
  }
  as.double(returned)
}
