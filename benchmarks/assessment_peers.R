# Usage: Rscript assessment_peers.R JOB TABLE
#
# step: writes the complete rows of Cars93 to TABLE, and times 200 bootstrap refits of step().
# fic: times the fic package on every submodel of TABLE, without refits, for x1's coefficient.
# Each prints its CPU seconds, and fic then its least root mean squared error.

arguments <- commandArgs(trailingOnly = TRUE)

cpu_of <- function(work) sum(system.time(work)[c("user.self", "sys.self")])

time_step <- function() {
  left_out <- c("Manufacturer", "Model", "Make", "Min.Price", "Max.Price")
  cars <- droplevels(stats::na.omit(MASS::Cars93[setdiff(names(MASS::Cars93), left_out)]))
  cars$Price <- log(cars$Price)
  utils::write.csv(cars, arguments[2], row.names = FALSE)
  scope <- stats::formula(stats::lm(Price ~ ., cars))
  refit <- function() {
    drawn <- cars[sample(nrow(cars), replace = TRUE), ]
    stats::step(stats::lm(Price ~ 1, drawn), scope, k = log(nrow(cars)), trace = 0)
  }
  set.seed(1)
  cpu_of(replicate(200, refit(), simplify = FALSE))
}

time_fic <- function() {
  table <- utils::read.csv(arguments[2])
  family <- if (all(table$y %in% 0:1)) stats::binomial() else stats::gaussian()
  wide <- stats::glm(y ~ ., family, table)
  optional <- ncol(table) - 2
  models <- cbind(1, 1, as.matrix(expand.grid(rep(list(0:1), optional))))
  gradient <- cbind(c(0, 1, numeric(optional)))
  loadNamespace("fic")
  seconds <- cpu_of(
    scores <- fic::fic(
      wide, models, models[1, ],
      focus = function(par) par[2], focus_deriv = gradient, sub = NULL
    )
  )
  c(seconds, min(scores$rmse.adj[-1]))
}

cat(format(switch(arguments[1], step = time_step(), fic = time_fic()), digits = 15), "\n")
