"""assess and focus."""

from tools.generate.calls import CLIENT, DATA, Call, Parameter, regression_forms

TEST = Parameter(
    "test",
    "Any",
    "A table on which to score the models from all rows, or a pair of predictors and response.",
    "None",
)
ROWS = Parameter(
    "rows", "Any", "A table. The focus is the prediction, averaged over its rows.", "None"
)
AT = Parameter(
    "at",
    "Any",
    "A dict of column to value. The focus is the prediction there, with other columns at their "
    "means.",
    "None",
)

CALLS = {
    "assess": Call(
        "_assessment",
        [DATA],
        "Assessment",
        "Each procedure's honest and training errors beside the baseline's, and its stability.",
        ["_assessment.Assessment"],
        regression_forms("run_assess(inputs, options, test)", "test = NULL"),
        keywords=[TEST, CLIENT],
        r_help={
            "test": "A data frame on which to score the models from all rows, or "
            "\\code{list(x, y)}."
        },
    ),
    "focus": Call(
        "_assessment",
        [DATA],
        "Focus",
        "The models that estimate the focus best, beside the full model's interval.",
        ["_assessment.Focus"],
        regression_forms("run_focus(inputs, options, at, rows)", "at = NULL", "rows = NULL"),
        keywords=[AT, ROWS],
        r_help={
            "at": "A named list of values. The focus is the prediction there, with other columns "
            "at their means.",
            "rows": "A data frame. The focus is the prediction, averaged over its rows.",
        },
    ),
}
