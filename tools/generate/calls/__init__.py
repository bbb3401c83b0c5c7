"""What each verb takes and gives in Python and R besides its options, which the schema omits.

Each module here has `CALLS`, which maps the names of a group of verbs to their `Call`.
"""

import importlib
import pkgutil
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Parameter:
    """A parameter in Python."""

    name: str
    type: str
    help: str
    #: As source code. Empty if the parameter is required.
    default: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Form:
    """One way to give a verb its data in R."""

    #: The class that it is an S3 method for, or None for a plain function.
    method: str | None
    #: The parameters that come before the options.
    leading: list[str]
    #: The call that does the work, given `options`.
    body: str
    #: A statement to come before it.
    setup: str = ""


@dataclass(frozen=True)
class Call:
    #: The Python module with a function of the verb's name, which takes all its parameters.
    module: str
    inputs: list[Parameter]
    returns: str
    result: str
    #: The public classes that the signature names, as `module.Class`.
    classes: list[str]
    r_forms: list[Form]
    #: Options that Python takes by position too, after the inputs.
    positional: tuple[str, ...] = ("y",)
    #: Further keywords in Python. One that has an option's name stands in for it.
    keywords: list[Parameter] = field(default_factory=list)
    #: Help on the leading parameters of the forms, in Rd markup.
    r_help: dict[str, str] = field(default_factory=dict)


DATA = Parameter(
    "data",
    "Any",
    "A pandas, polars or Arrow table, a dict of columns, or an array of rows by columns, dense "
    "or sparse, whose columns are named x1, x2, ...",
)
CLIENT = Parameter(
    "client",
    "Any",
    "A Dask client, over whose workers the replicates are spread. The result is the same.",
    "None",
)


def regression_forms(run: str = 'run_verb("{verb}", inputs, options)', *more: str) -> list[Form]:
    """A formula and a default method. `run` uses `inputs`, `options` and `more` parameters."""
    rows = ["weights = NULL", "subset = NULL", 'na.action = getOption("na.action")']
    from_formula = "formula, data, substitute(weights), substitute(subset), na.action, options"
    return [
        Form(
            "formula",
            ["formula", "data = NULL", "...", *rows, *more],
            run,
            f"inputs <- formula_inputs(\n    {from_formula}\n  )",
        ),
        Form(
            "default",
            ["x", "y", "...", "weights = NULL", *more],
            run,
            "inputs <- array_inputs(x, y, weights, options)",
        ),
    ]


def all_calls() -> dict[str, Call]:
    modules = pkgutil.iter_modules(__path__, f"{__name__}.")
    groups = (importlib.import_module(module.name).CALLS for module in modules)
    return {name: call for group in groups for name, call in group.items()}
