# The user's call of a verb: its options, and its words to print on a page or to update.

# The options that `call` sets, besides its `leading` arguments, and those in the dots, whose
# defaults are R's own. The core has the other defaults, and refuses a name that it does not know.
given_options <- function(call, leading, ...) {
  always <- list(...)
  given <- if (is.null(names(call))) character(length(call) - 1L) else names(call)[-1L]
  if (!all(nzchar(given))) refuse("Options must be named, as in max_size=6.")
  given <- given[!given %in% c(leading, names(always))]
  c(mget(given, parent.frame(), ifnotfound = list(NULL)), always)
}

with_call <- function(result, call) {
  if (!inherits(result, "varsieve_result")) {
    return(result)
  }
  words <- as.vector(call, "list")
  words[[1L]] <- as.name(paste0("vs_", attr(result, "task")))
  for (i in seq_along(words)) {
    word <- words[[i]]
    # do.call() puts the data themselves there.
    is_short <- is.language(word) || is.null(word) || (is.atomic(word) && length(word) <= 20L)
    if (!is_short) words[[i]] <- as.name(names(words)[i])
  }
  attr(result, "call") <- as.call(words)
  result
}

spell_call <- function(x) {
  call <- attr(x, "call")
  if (is.null(call)) call <- call(paste0("vs_", attr(x, "task")))
  if (!is.null(attr(x, "seed"))) call$seed <- as.double(attr(x, "seed"))
  if (identical(names(call)[2L], "x")) names(call)[2L] <- ""
  deparse1(call)
}

getCall.varsieve_result <- function(x, ...) { # nolint: object_name_linter. The generic is R's.
  attr(x, "call")
}

# R's own method would start from the chosen terms, and not from the candidates.
update.varsieve_result <- function(object, formula, ..., evaluate = TRUE) {
  words <- as.list(getCall(object))
  if (length(words) == 0L) refuse("This is part of a report. Update the report instead.")
  if (!missing(formula)) {
    if (is.null(words$formula)) refuse("The call has no formula to update.")
    words$formula <- updated_formula(eval(words$formula, parent.frame()), formula)
  }
  changes <- as.list(match.call(expand.dots = FALSE)$...)
  if (sum(nzchar(names(changes))) < length(changes)) refuse("Options must be named.")
  words[names(changes)] <- changes
  if (evaluate) eval(as.call(words), parent.frame()) else as.call(words)
}

# Each dot in `new` stands for that side of `old`.
updated_formula <- function(old, new) {
  with_dot <- function(side, meaning) do.call(substitute, list(side, list(. = meaning)))
  right <- old[[3L]]
  if (length(new) == 3L) {
    left <- with_dot(new[[2L]], old[[2L]])
    # A dot in `old` left out the old response.
    gone <- if ("." %in% all.vars(right)) setdiff(all.vars(old[[2L]]), all.vars(left))
    for (name in gone) right <- call("-", right, as.name(name))
    old[[2L]] <- left
  }
  old[[3L]] <- with_dot(new[[length(new)]], call("(", right))
  old
}
