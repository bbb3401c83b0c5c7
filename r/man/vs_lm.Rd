\name{vs_lm}
\alias{vs_lm}
\alias{vs_glm}
\title{The Chosen Model as an lm or glm}
\description{
Refits the chosen terms with \code{\link[stats]{lm}} or, for a logistic model,
\code{\link[stats]{glm}}, on the same rows and weights, for plots and diagnostics.
The coefficients and fitted values equal those of the result, unless that is
\code{penalized} or by \code{firth}: this is then the plain refit of its terms. The response of a
\code{glm} is 1 for the event and 0 otherwise.
}
\usage{
vs_lm(object)
vs_glm(object)
}
\arguments{
\item{object}{A result of \code{\link{vs_select}}.}
}
\value{
An \code{lm} or \code{glm}. A product or square is one variable in it, coded as in the search, and
\code{predict} computes that from new data. It holds its model frame but not the original data, so
\code{update} does not apply.
}
\section{Warning}{
The p-values, standard errors and intervals of both ignore the selection. They treat the terms
as fixed in advance, so p-values are too small and intervals cover too rarely.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
fit <- vs_select(mpg ~ wt * hp + qsec, mtcars)
model <- vs_lm(fit)
all.equal(fitted(model), fitted(fit))
head(cooks.distance(model))
vs_glm(vs_select(am ~ mpg + disp, mtcars))
\dontshow{options(old)}
}
