"""The speed targets, and the table that says which are met."""

from collections import defaultdict

from benchmarks.tables import format_ratio, format_row

#: For each job, its workload and the least ratio to each peer. A group records its ratios under the
#: job and the peer.
TARGETS: dict[str, tuple[str, dict[str, float]]] = {
    "Exact, every size": ("1000 × 50 and 56", {"lmSubsets": 20}),
    "Exact, best BIC": ("1000 × 60 to 100", {"lmSelect": 200}),
    "Exact, real data": ("Diabetes with pairs, 442 × 55", {"lmSelect": 50}),
    "Exact, logistic": ("1000 × 20", {"glm.fit": 1000}),
    "Forward, 50 steps": ("10,000 × 200, 500 × 5,000", {"leaps": 10, "scikit-learn's OMP": 1}),
    "Stochastic search": ("1000 × 100, every size to 20", {"subselect": 50}),
    "Lasso knots": (
        "10,000 × 500; 200 × 10,000",
        {"scikit-learn, tall": 2.5, "scikit-learn, wide": 3},
    ),
    "Lasso, wide": ("500 × 20,000", {"glmnet": 2, "picasso": 2}),
    "Lasso, correlated": ("2,000 × 2,000", {"glmnet": 2}),
    "Lasso, tall": ("100,000 × 500", {"numpy, X'X alone": 0.87}),
    "Lasso, 10-fold CV": ("100,000 × 500; 500 × 20,000", {"scikit-learn": 12, "glmnet": 3}),
    "Logistic lasso": ("5,000 × 1,000", {"glmnet": 2}),
    "SCAD": ("500 × 20,000; 10,000 × 500", {"picasso, wide": 2, "ncvreg, tall": 15}),
    "Dantzig": ("60 runs, 30 factors and pairs", {"PRIMAL": 10}),
    "Selective inference": ("200 × 1,000, 500 × 5,000", {"selectiveInference": 200}),
    "Graphical lasso": ("q = 500 and 1,000", {"glassoFast": 2}),
    "D-optimal design": ("10 factors and pairs, 64 runs", {"AlgDesign": 10}),
    "CSV file to best model": ("210,000 × 100", {"fread, then lmSelect": 2}),
    "Default search, wide": ("500 × 2,000 and 20,000", {"abess": 2}),
    "Many responses": ("200 × 400, q = 300", {"glassoFast": 2}),
    "Bootstrap of stepwise": ("Cars93", {"step": 500}),
    "FIC": ("2^12 models", {"fic": 1000}),
    "Gauss-Dantzig replicate": ("10 to 30 factors and pairs", {"HiGHS": 500}),
    "10-fold assess, tall": ("100,000 × 500 to 1,000,000 × 50", {"one fit": 0.67}),
    "A second thread": ("Nine jobs", {"one thread": 1.7}),
    "A second Dask worker": ("A simulation", {"one worker": 1.7}),
}


class Scorecard:
    """The ratios measured so far."""

    def __init__(self) -> None:
        self._ratios: dict[tuple[str, str], list[float]] = defaultdict(list)

    def record(self, job: str, ratios: dict[str, float], shape: str = "") -> None:
        """Takes the ratio to each peer. `shape` tells a job's workloads apart."""
        for peer, ratio in ratios.items():
            self._ratios[job, f"{peer}, {shape}" if shape else peer].append(ratio)

    def table(self, earlier: str) -> str:
        """A job that was not run keeps its row of the `earlier` table."""
        kept = {line.split("|")[1].strip(): line for line in earlier.splitlines() if "|" in line}
        headings = ("Job", "Workload", "Against", "Ratio", "Target", "Met")
        rows = filter(None, (self._row(job) or kept.get(job) for job in TARGETS))
        return "\n".join([format_row(*headings), format_row(*["---"] * len(headings)), *rows])

    def _row(self, job: str) -> str | None:
        """A job's ratio is the least over its workloads."""
        workload, wanted = TARGETS[job]
        least = {peer: min(self._ratios[job, peer], default=0.0) for peer in wanted}
        if not any(least.values()):
            return None
        missed = any(0 < least[peer] < wanted[peer] for peer in wanted)
        return format_row(
            job,
            workload,
            "; ".join(wanted),
            "; ".join(format_ratio(ratio) if ratio else "not run" for ratio in least.values()),
            "; ".join(f"{target:,g}" for target in wanted.values()),
            "**No**" if missed else "Yes" if all(least.values()) else "In part",
        )
