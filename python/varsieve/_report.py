"""The whole answer: `select`, `infer` and `assess` in one call."""

from typing import Any

from varsieve._assessment import Assessment
from varsieve._fields import Table
from varsieve._inference import Inference
from varsieve._results import Result
from varsieve._roles import name_response, read_candidates
from varsieve._selection import Selection
from varsieve._tasks import regress


class Report(Result):
    """The result of `varsieve.report`. Every field of `to_dict()` is an attribute.

    Attributes
    ----------
    selected : list of str
        The terms of the best model.
    selection, inference, assessment, stability
        The results of `select`, of `infer`, and of `assess` by cross-validation and by the
        bootstrap or subsamples. A part that does not apply is None, and a note says why.
    model : Model
        The best model, for prediction.
    residuals, effects : list of dict
        The points of two of the pictures.
    """

    _task = "report"
    selected: list[str]
    inference: Inference | None
    assessment: Assessment | None
    stability: Assessment | None
    residuals: Table
    effects: Table

    def __init__(self, fields: dict[str, Any], library: str | None) -> None:
        super().__init__(fields, library)
        self.selection = Selection(fields["selection"], library)
        self.model = self.selection.model
        parts = {"inference": Inference, "assessment": Assessment, "stability": Assessment}
        for part, kind in parts.items():
            setattr(self, part, fields[part] and kind(fields[part], library))

    def _summary_fields(self) -> dict[str, Any]:
        return self._fields | {"selection": self.selection._summary_fields()}


def report(data: Any, y: Any, weights: Any, **options: Any) -> Report:
    dataset = read_candidates(data, options)
    return regress(Report, dataset, weights, options | {"y": name_response(dataset, y)})
