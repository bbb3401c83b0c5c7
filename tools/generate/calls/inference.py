"""infer."""

from tools.generate.calls import DATA, Call, regression_forms

CALLS = {
    "infer": Call(
        "_inference",
        [DATA],
        "Inference",
        "The selected terms, with p-values and intervals that allow for their selection.",
        ["_inference.Inference"],
        regression_forms(),
    )
}
