"""Prints Markdown tables."""


def format_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def print_row(*cells: str) -> None:
    print(format_row(*cells))


def start_table(title: str, *columns: str) -> None:
    print(f"\n{title}:\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def format_ratio(ratio: float) -> str:
    if ratio > 1e4:
        ratio = float(f"{ratio:.2g}")
    decimals = 0 if ratio > 20 else 1 if ratio > 2 else 2
    return f"{ratio:,.{decimals}f}"
