\name{varsieve_infer}
\alias{varsieve_infer}
\alias{coef.varsieve_infer}
\alias{confint.varsieve_infer}
\alias{nobs.varsieve_infer}
\alias{tidy.varsieve_infer}
\alias{glance.varsieve_infer}
\title{Methods for Tests After Selection}
\description{
The usual methods, for the result of \code{\link{vs_infer}}. \code{print}, \code{summary} and
\code{as.list} work as for a \link[=varsieve_select]{chosen model}.
}
\usage{
\method{coef}{varsieve_infer}(object, ...)
\method{confint}{varsieve_infer}(object, parm, level = object$level, ...)
\method{nobs}{varsieve_infer}(object, ...)
\method{tidy}{varsieve_infer}(x, ...)
\method{glance}{varsieve_infer}(x, ...)
}
\arguments{
\item{object, x}{A result of \code{\link{vs_infer}}.}
\item{parm}{The names or positions of the intervals to give. All, if missing.}
\item{level}{The level that \code{\link{vs_infer}} was given. Any other is an error.}
\item{...}{Unused.}
}
\value{
\code{coef} gives the estimates, which are not corrected for selection, and \code{confint} a matrix
of the intervals, which are. A factor of several coefficients has \code{NA} in both.

\code{tidy} gives a data frame of \code{term}, \code{estimate}, \code{df}, \code{p.value},
\code{conf.low} and \code{conf.high}. \code{glance} gives one row of \code{route}, \code{exact},
\code{procedure}, \code{size}, \code{sigma}, \code{level} and \code{nobs}.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
tested <- vs_infer(mpg ~ ., mtcars, level = 0.9)
confint(tested)
tidy(tested)
glance(tested)
\dontshow{options(old)}
}
