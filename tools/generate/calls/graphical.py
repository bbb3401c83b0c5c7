"""graphical_lasso."""

from tools.generate.calls import Call, Form, Parameter

MATRIX = (
    "A covariance or correlation matrix, which may be singular, or rows of data if the option "
    "matrix says so. A data frame gives the variables their names."
)
START = "An earlier result for the same variables, or a precision matrix, from which to start."

CALLS = {
    "graphical_lasso": Call(
        "_graphical",
        [Parameter("S", "Any", MATRIX)],
        "Graph",
        "The precision matrix and its duality gap, at each penalty.",
        ["_graphical.Graph"],
        [
            Form(
                None,
                ["S", "penalty = NULL", "...", "start = NULL"],
                "run_graphical_lasso(S, penalty, start, options)",
            )
        ],
        positional=("penalty",),
        keywords=[Parameter("start", "Graph | ArrayLike", START, "None")],
        r_help={
            "S": MATRIX,
            "penalty": "The penalty on each cell off the diagonal. Several make a path, as does "
            "none.",
            "start": START,
        },
    )
}
