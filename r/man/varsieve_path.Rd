\name{varsieve_path}
\alias{varsieve_path}
\alias{coef.varsieve_path}
\alias{nobs.varsieve_path}
\alias{tidy.varsieve_path}
\alias{glance.varsieve_path}
\title{Methods for a Path}
\description{
The usual methods, for the result of \code{\link{vs_path}}. \code{print}, \code{summary} and
\code{as.list} work as for a \link[=varsieve_select]{chosen model}.
}
\usage{
\method{coef}{varsieve_path}(object, ...)
\method{nobs}{varsieve_path}(object, ...)
\method{tidy}{varsieve_path}(x, ...)
\method{glance}{varsieve_path}(x, ...)
}
\arguments{
\item{object, x}{A result of \code{\link{vs_path}}.}
\item{...}{Unused.}
}
\value{
\code{coef} gives a \code{dgCMatrix}: the field \code{coefficients}, under a row of intercepts.

\code{tidy} gives a data frame of \code{term}, \code{step}, \code{estimate}, and \code{lambda} or
\code{delta}, with a row for each intercept and nonzero coefficient. \code{glance} gives one row of
\code{method}, \code{steps}, \code{knots}, \code{max.size}, \code{max.gap}, \code{converged} and
\code{nobs}.

}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
path <- vs_path(mpg ~ ., mtcars, method = "lar", max_size = 3)
coef(path)
tidy(path)
glance(path)
\dontshow{options(old)}
}
