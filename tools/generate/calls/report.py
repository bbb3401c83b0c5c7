"""report."""

from tools.generate.calls import DATA, Call, regression_forms

CALLS = {
    "report": Call(
        "_report",
        [DATA],
        "Report",
        "The results of select, infer and assess, which print on one screen.",
        ["_report.Report"],
        regression_forms("run_report(inputs, options)"),
    )
}
