\name{vs_merge}
\alias{vs_merge}
\title{Merge Summaries}
\description{
Joins summaries of different rows that were made with the same columns and options.
}
\usage{
vs_merge(...)
}
\arguments{
\item{...}{Summaries from \code{\link{vs_accumulate}}.}
}
\value{
The summary of all their rows.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
parts <- lapply(split(mtcars, mtcars$am), function(rows) vs_accumulate(mpg ~ ., rows))
vs_select(do.call(vs_merge, parts))
\dontshow{options(old)}
}
