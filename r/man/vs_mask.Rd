\name{vs_mask}
\alias{vs_mask}
\title{The Best Subset as a Logical Vector}
\description{
Gives the best subset that a search found, in the form that its objective takes.
}
\usage{
vs_mask(result)
}
\arguments{
\item{result}{A result of \code{\link{vs_optimize}}.}
}
\value{
A logical vector with an element for each item.
}
\examples{
cost <- c(2, -1, 3, -4)
vs_mask(vs_optimize(function(mask) sum(cost[mask]), 4))
}
