\name{vs_lm}
\alias{vs_lm}
\title{The Chosen Model as an lm}
\description{
Refits the chosen terms with \code{\link[stats]{lm}}, on the same rows and weights, for its plots
and diagnostics. The coefficients and fitted values equal those of the result, unless that is
\code{penalized}: this is then the least-squares refit of its terms, without the shrinkage.
}
\usage{
vs_lm(object)
}
\arguments{
\item{object}{A result of \code{\link{vs_select}}.}
}
\value{
An \code{lm}. A product or square is one variable in it, coded as in the search, and
\code{predict} computes that from new data. It holds its model frame but not the original data, so
\code{update} does not apply.
}
\section{Warning}{
The p-values, standard errors and intervals of \code{lm} ignore the selection. They treat the terms
as fixed in advance, so p-values are too small and intervals cover too rarely.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
fit <- vs_select(mpg ~ wt * hp + qsec, mtcars)
model <- vs_lm(fit)
all.equal(fitted(model), fitted(fit))
head(cooks.distance(model))
\dontshow{options(old)}
}
