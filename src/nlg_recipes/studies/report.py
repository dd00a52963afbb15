"""A study's table and plot."""

from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

from nlg_recipes.files import staged, write_text
from nlg_recipes.markdown import escape, table


@dataclass
class Report:
    header: list[str]
    x_label: str = ""
    y_label: str = ""
    rows: list[list[str]] = field(default_factory=list)
    curves: dict[str, list[tuple[float, float]]] = field(default_factory=dict)

    @property
    def table(self) -> str:
        return table(list(map(escape, self.header)), self.rows) + "\n"

    def save(self, folder: Path, name: str) -> None:
        write_text(folder / f"{name}.md", self.table)
        if not self.curves:
            return
        figure = Figure(figsize=(6, 3.6), layout="constrained")
        axes = figure.subplots()
        for label, points in self.curves.items():
            axes.plot([x for x, _ in points], [y for _, y in points], marker="o", label=label)
        axes.set(xlabel=self.x_label, ylabel=self.y_label)
        axes.grid(alpha=0.3)
        axes.legend()
        with staged(folder / f"{name}.png") as scratch:
            figure.savefig(scratch, format="png", dpi=130)
