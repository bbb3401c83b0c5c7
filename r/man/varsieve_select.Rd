\name{varsieve_select}
\alias{varsieve_select}
\alias{coef.varsieve_select}
\alias{fitted.varsieve_select}
\alias{residuals.varsieve_select}
\alias{predict.varsieve_select}
\alias{formula.varsieve_select}
\alias{nobs.varsieve_select}
\alias{deviance.varsieve_select}
\alias{model.frame.varsieve_select}
\alias{update.varsieve_result}
\alias{tidy.varsieve_select}
\alias{glance.varsieve_select}
\alias{print.varsieve_result}
\alias{summary.varsieve_result}
\alias{format.varsieve_result}
\alias{as.list.varsieve_result}
\alias{predict.varsieve_model}
\title{Methods for a Chosen Model}
\description{
The usual methods, for the result of \code{\link{vs_select}}. None gives standard errors or
p-values, since the textbook ones do not hold for a model that the data chose.
}
\usage{
\method{coef}{varsieve_select}(object, ...)
\method{fitted}{varsieve_select}(object, ...)
\method{residuals}{varsieve_select}(object, type = "response", ...)
\method{predict}{varsieve_select}(object, newdata = NULL,
    type = c("response", "link", "class"), ...)
\method{predict}{varsieve_model}(object, newdata, type = c("response", "link", "class"), ...)
\method{formula}{varsieve_select}(x, ...)
\method{nobs}{varsieve_select}(object, ...)
\method{deviance}{varsieve_select}(object, ...)
\method{model.frame}{varsieve_select}(formula, ...)
\method{update}{varsieve_result}(object, formula, ..., evaluate = TRUE)
\method{tidy}{varsieve_select}(x, ...)
\method{glance}{varsieve_select}(x, ...)
\method{print}{varsieve_result}(x, ...)
\method{summary}{varsieve_result}(object, ...)
\method{format}{varsieve_result}(x, ...)
\method{as.list}{varsieve_result}(x, ...)
}
\arguments{
\item{object, x}{A result of \code{\link{vs_select}}. \code{predict} also takes a model from
  \code{\link{vs_load}}.}
\item{newdata}{A data frame, or a dense or sparse matrix. If \code{NULL}, the rows that were fitted.}
\item{type}{From a logistic model: the probability of the event, its log odds, or the likelier class.
  If the option \code{log} named the response, \code{"response"} is in the
  column's own units, and \code{"link"} is on the log scale. A response that the formula transforms
  stays transformed, as in \code{lm}. Residuals have only the type \code{"response"}.}
\item{formula}{For \code{update}, a change to the formula, in which a dot on the right stands for
  the earlier candidates. For \code{model.frame}, the result.}
\item{evaluate}{Whether to run the changed call, or to return it.}
\item{...}{For \code{update}, the arguments to change. Otherwise unused.}
}
\value{
\code{fitted} and \code{residuals} are on the scale that was fitted, and are not weighted. They
come from the result's own coefficients, penalised or not. Rows that
were left out, for a missing value or a weight of zero, are absent. They are \code{NA} instead under
\code{na.exclude}, and for data given as \code{x} and \code{y}.

\code{predict} gives a vector, and warns of unseen levels.

With several responses, \code{coef}, \code{fitted}, \code{residuals} and \code{predict} give a matrix
with a column for each, and \code{tidy} also gives the \code{response}.

\code{formula} lists the chosen terms. \code{lm} codes products differently, so refit with
\code{\link{vs_lm}}.

\code{tidy} gives a data frame of \code{term} and \code{estimate}. \code{glance} gives one row of
\code{size}, \code{r.squared}, \code{rss}, \code{criterion}, \code{criterion.value},
\code{proved.best}, \code{penalized} and \code{nobs}.

\code{print} and \code{summary} show the command line's report, and \code{format} gives its lines.
\code{as.list} gives the fields as a plain list.
}
\examples{
\dontshow{old <- options(varsieve.threads = 2)}
fit <- vs_select(Ozone ~ ., airquality, na.action = na.exclude)
formula(fit)
update(fit, ~ . - Temp, max_size = 1)$selected
tidy(fit)
glance(fit)
head(cbind(airquality, residual = residuals(fit)))
predict(fit, data.frame(Solar.R = 200, Wind = 10, Temp = 80, Month = 7))
\dontshow{options(old)}
}
