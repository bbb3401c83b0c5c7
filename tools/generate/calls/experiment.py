"""design, screen and simulate."""

from tools.generate.calls import CLIENT, Call, Form, Parameter

PATH = "str | os.PathLike[str]"
FACTOR = Parameter(
    "factor",
    "str | Sequence[str] | Mapping[str, Sequence[Any]]",
    "The factors, each as NAME or NAME=LOW,HIGH, or a dict from names to their two levels.",
    "None",
)
HELP = {
    "factor_table": "A table with a row for each factor, and the columns name, low and high.",
    "augment": "A table of runs already made, or a design, to add to.",
    "candidates": "A table of the only runs that may be chosen.",
    "folder": "Where the experiment keeps its run sheets and plans.",
    "table": "At first, a table of the factors: name and sign, and perhaps low, high, group, role "
    "and nominal. Later, a stage's runs and results, if they are not in its sheet.",
    "stage": "The stage to analyse, if not the last that was planned.",
    "design": "A table of runs, or a design, for the one-stage methods to use.",
    "state": "A file that keeps the study as it runs. If it exists, the study resumes.",
    "merge": "The state files of other parts of the study, to take in.",
}


def optional(name: str, annotation: str = "Any") -> Parameter:
    return Parameter(name, annotation, HELP[name], "None")


def r_form(verb: str, positional: list[str], named: list[str]) -> Form:
    """Its body passes on every leading parameter, and then the options."""
    given = [one.partition(" = ")[0] for one in positional] + named
    leading = [*positional, "...", *(f"{name} = NULL" for name in named)]
    return Form(None, leading, f"run_{verb}({', '.join(given)}, options)")


CALLS = {
    "design": Call(
        "_experiment",
        [],
        "ExperimentDesign",
        "The run sheet, its efficiency and its aliasing.",
        ["_experiment.ExperimentDesign"],
        [r_form("design", [], ["factor_table", "augment", "candidates"])],
        positional=("factors", "runs"),
        keywords=[FACTOR, optional("factor_table"), optional("augment"), optional("candidates")],
        r_help=HELP,
    ),
    "screen": Call(
        "_experiment",
        [Parameter("folder", PATH, HELP["folder"]), optional("table")],
        "Screening",
        "The analysis of the last stage, and the plan of the next.",
        ["_experiment.Screening"],
        [r_form("screen", ["folder", "table = NULL"], ["stage"])],
        positional=(),
        keywords=[
            FACTOR,
            Parameter("y", "str", "The name of the response column. y if unset.", "None"),
            optional("stage", "int"),
        ],
        r_help=HELP,
    ),
    "simulate": Call(
        "_experiment",
        [],
        "Study",
        "How well each method did in each scenario.",
        ["_experiment.Study"],
        [r_form("simulate", [], ["design", "state", "merge"])],
        positional=("factors",),
        keywords=[
            optional("design"),
            optional("state", PATH),
            optional("merge", f"{PATH} | Sequence[{PATH}]"),
            CLIENT,
        ],
        r_help=HELP,
    ),
}
