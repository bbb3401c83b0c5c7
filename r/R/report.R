# The whole answer: vs_select(), vs_infer() and vs_assess() in one call.

run_report <- function(inputs, options) {
  report <- run_verb("report", inputs, options)
  report$selection <- new_result(with_matrices(report$selection), "select", inputs)
  tasks <- c(inference = "infer", assessment = "assess", stability = "assess")
  for (part in names(tasks)) {
    if (!is.null(report[[part]])) report[[part]] <- new_result(report[[part]], tasks[[part]])
  }
  report
}

coef.varsieve_report <- function(object, ...) {
  coef(object$selection, ...)
}

predict.varsieve_report <- function(object, ...) {
  predict(object$selection, ...)
}
