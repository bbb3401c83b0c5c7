# Expands the right side of a formula. stats::terms() cannot serve: it builds a matrix of variables
# by terms, and overflows its stack on wide data.
#
# A set of terms has `first` and `second`, the labels of each term's variables, with NA as the
# second of a main effect. `variables` holds the expression behind each label that was mentioned,
# in order. It is NULL for a column that came from the dot.

new_terms <- function(first = character(), second = rep(NA_character_, length(first)),
                      variables = list()) {
  list(first = first, second = second, variables = variables)
}

label_of <- function(expression) {
  if (is.symbol(expression)) as.character(expression) else deparse1(expression)
}

operator_of <- function(expression) {
  head <- if (is.call(expression)) expression[[1L]]
  if (is.call(head) && identical(head[[1L]], quote(`::`))) head <- head[[3L]]
  if (is.symbol(head)) as.character(head) else ""
}

# `dot` is a function that gives the names of the columns which "." stands for.
expand_terms <- function(expression, dot) {
  operands <- list()
  added <- logical()
  # A loop, since a sum of thousands of names is too deep for recursion.
  while (!is.null(expression)) {
    operator <- operator_of(expression)
    is_sum <- operator == "+" || operator == "-"
    count <- length(operands) + 1L
    added[count] <- operator != "-"
    operand <- if (is_sum) expression[[length(expression)]] else expression
    operands[[count]] <- expand_operand(operand, added[count], dot)
    expression <- if (is_sum && length(expression) == 3L) expression[[2L]]
  }
  if (identical(added, TRUE)) operands[[1L]] else combine_terms(rev(operands), rev(added))
}

expand_operand <- function(operand, added, dot) {
  if (is.numeric(operand)) {
    return(check_intercept(operand, added))
  }
  if (identical(operand, quote(.))) {
    columns <- dot()
    variables <- vector("list", length(columns))
    names(variables) <- columns
    return(new_terms(columns, variables = variables))
  }
  side <- function(i) expand_terms(operand[[i + 1L]], dot)
  switch(operator_of(operand),
    "(" = side(1L),
    "+" = ,
    "-" = expand_terms(operand, dot),
    ":" = multiply_terms(side(1L), side(2L), operand),
    "*" = cross_terms(side(1L), side(2L), operand),
    "^" = raise_terms(side(1L), operand),
    "/" = ,
    "%in%" = refuse(
      "Nested terms such as ", deparse1(operand), " are not supported. ",
      "Write a * b for a product, or I(a / b) for a ratio."
    ),
    "|" = refuse(
      "Random effects such as ", deparse1(operand), " are not supported. For or, write I(a | b)."
    ),
    "offset" = refuse("Offsets are not supported. Subtract it from the response, as in I(y - z)."),
    new_terms(label_of(operand), variables = stats::setNames(list(operand), label_of(operand)))
  )
}

check_intercept <- function(number, added) {
  if (!number %in% 0:1) {
    refuse("The number ", number, " is not a term. Put arithmetic inside I().")
  }
  if (added != (number == 1)) {
    refuse("Every model has an intercept. Remove the 0 or -1 from the formula.")
  }
  new_terms()
}

# `parts`, a named list of expressions, take the place of one variable in all its terms.
replace_variable <- function(terms, label, parts) {
  for (side in c("first", "second")) {
    is_it <- terms[[side]] %in% label
    times <- ifelse(is_it, length(parts), 1L)
    terms[c("first", "second")] <- list(rep(terms$first, times), rep(terms$second, times))
    terms[[side]][rep(is_it, times)] <- names(parts)
  }
  terms$variables <- splice(terms$variables, label, parts)
  terms
}

splice <- function(items, name, parts) {
  place <- match(name, names(items))
  append(items[-place], parts, place - 1L)
}

# A term stays if its last mention adds it.
combine_terms <- function(sets, added = rep(TRUE, length(sets))) {
  firsts <- lapply(sets, `[[`, "first")
  first <- unlist(firsts)
  second <- unlist(lapply(sets, `[[`, "second"))
  variables <- do.call(c, lapply(sets, `[[`, "variables"))
  variables <- variables[!duplicated(names(variables))]

  a <- match(first, names(variables))
  b <- match(second, names(variables), nomatch = 0L)
  key <- pmin(a, b) * (length(variables) + 1) + pmax(a, b)
  staying <- key[!duplicated(key, fromLast = TRUE) & rep(added, lengths(firsts))]
  kept <- !duplicated(key) & key %in% staying
  new_terms(first[kept], second[kept], variables)
}

multiply_terms <- function(left, right, written) {
  most_pairs <- 4e6 # Well past the core's limit on terms, and short of exhausting memory.
  if (as.double(length(left$first)) * length(right$first) > most_pairs) {
    refuse(deparse1(written), " has too many products. Multiply fewer columns.")
  }
  i <- rep(seq_along(left$first), each = length(right$first))
  j <- rep(seq_along(right$first), times = length(left$first))
  first <- left$first[i]
  second <- left$second[i]
  for (label in list(right$first[j], right$second[j])) {
    is_new <- !is.na(label) & label != first & (is.na(second) | label != second)
    if (any(is_new & !is.na(second))) {
      refuse(
        deparse1(written), " has products of three variables, and only pairs are supported. ",
        "For numbers, write I(a * b * c)."
      )
    }
    second[is_new] <- label[is_new]
  }
  combine_terms(list(new_terms(first, second, c(left$variables, right$variables))))
}

cross_terms <- function(left, right, written) {
  combine_terms(list(left, right, multiply_terms(left, right, written)))
}

raise_terms <- function(base, written) {
  power <- written[[3L]]
  if (!is.numeric(power) || power < 1 || power != round(power)) {
    refuse("The power in ", deparse1(written), " must be a whole number, or inside I().")
  }
  terms <- base
  # The third power already fails, or adds nothing.
  for (i in seq_len(min(power, 3) - 1)) {
    terms <- cross_terms(terms, base, written)
  }
  terms
}
