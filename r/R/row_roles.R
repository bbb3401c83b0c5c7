# The options that sort rows for resampling. Each names columns, or gives their values.

# Returns the `table` with those columns, the `roles` by which the core knows them, and the ones to
# `ignore` as predictors. A named column that the formula lacks comes from `data`.
add_row_roles <- function(table, options, data = NULL) {
  roles <- options[names(options) %in% c("groups", "strata", "fold_column")]
  roles <- roles[lengths(roles) > 0L]
  ignore <- NULL
  for (role in names(roles)) {
    given <- roles[[role]]
    if (is.character(given) && is.null(dim(given)) && length(given) != NROW(table[[1L]])) {
      columns <- data[intersect(setdiff(given, names(table)), names(data))]
    } else {
      columns <- as.list(as.data.frame(given))
      labels <- if (length(columns) > 1L) paste0(role, seq_along(columns)) else role
      names(columns) <- vapply(labels, unused_name, "", table)
      roles[[role]] <- names(columns)
    }
    if (length(columns) > 0L) table <- c(table, as_table(columns))
    if (role == "strata") ignore <- names(columns)
  }
  list(table = table, roles = roles, ignore = ignore)
}
