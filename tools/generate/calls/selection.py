"""select, path, optimize, predict and accumulate."""

from dataclasses import replace

from tools.generate.calls import DATA, Call, Form, Parameter, regression_forms

CHUNKED_DATA = replace(
    DATA,
    help=DATA.help + " Also, in any size: the path of Parquet or Arrow files, an Arrow dataset or "
    "reader, an iterator of tables, or a Dask data frame or array.",
)
LARGE_DATA = replace(DATA, help=CHUNKED_DATA.help + " Or a `Summary`.")
MODEL = Parameter(
    "model",
    "Model | Selection | str | os.PathLike[str]",
    "A model, a result that holds one, or the path of a saved one. Columns match by name.",
)
OBJECTIVE = Parameter(
    "objective",
    "Callable[[NDArray[np.bool_]], float]",
    "Takes a subset as a boolean mask of length `items`, and returns one number. NaN rules the "
    "subset out. It is called on the calling thread, once for each distinct subset.",
)

CALLS = {
    "select": Call(
        "_tasks",
        [LARGE_DATA],
        "Selection",
        "The best model, its rivals and notes on the data.",
        ["_selection.Selection"],
        regression_forms(),
    ),
    "path": Call(
        "_tasks",
        [LARGE_DATA],
        "CoefficientPath",
        "The fit at each point, and where terms come and go.",
        ["_path.CoefficientPath"],
        regression_forms(),
    ),
    "accumulate": Call(
        "_summary",
        [CHUNKED_DATA],
        "Summary",
        "It takes more rows, merges with others, and stands in for the table in `select` and "
        "`path`.",
        ["_summary.Summary"],
        regression_forms("run_accumulate(inputs, options, into)", "into = NULL"),
        r_help={"into": "The summary of the earlier rows, or \\code{NULL} for the first chunk."},
    ),
    "optimize": Call(
        "_optimize",
        [OBJECTIVE],
        "Optimum",
        "The best subset found, its rivals and the trace.",
        ["_optimize.Optimum"],
        [Form(None, ["objective", "items", "..."], "run_optimize(objective, items, options)")],
        positional=("items",),
        r_help={
            "objective": "A function that takes a subset as a logical vector of length "
            "\\code{items}, and returns one number. \\code{NA} or \\code{NaN} rules the subset "
            "out.",
            "items": "How many items there are to choose among.",
        },
    ),
    "predict": Call(
        "_tasks",
        [MODEL, DATA],
        "NDArray[np.float64]",
        "One for each row, in the response's own units or, from a logistic model, the probability "
        "of the event. NaN where a needed value is missing. Several responses have a column each.",
        ["_model.Model"],
        [Form(None, ["model", "data", "..."], "run_predict(model, data, options)")],
        r_help={
            "model": "A result of \\code{\\link{vs_select}}, or a model from "
            "\\code{\\link{vs_load}}."
        },
    ),
}
