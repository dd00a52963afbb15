"""The options of every command that reads triples, named as `read_entries` names them, and of writing a table."""

from typing import Annotated

import typer

_PANEL = "Tables and graphs"


def _names(flag: str, text: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar="NAME", help=f"{text} May be repeated.", rich_help_panel=_PANEL)


TriplesFile = Annotated[
    str,
    typer.Argument(help="Triples as lines, JSON or XML, a table (CSV, TSV, Excel) or RDF; - for standard input."),
]
Subject = Annotated[
    list[str] | None, _names("--subject", "The column of a table's subjects, or a subject to pick from a graph.")
]
Columns = Annotated[list[str] | None, _names("--columns", "Read only this column, or this predicate of a graph.")]
Exclude = Annotated[list[str] | None, _names("--exclude", "Leave out this column, or this predicate of a graph.")]
References = Annotated[
    list[str] | None, _names("--references", "The column, predicate or JSON key that holds reference texts.")
]
Sheet = Annotated[
    str | None,
    typer.Option(help="The sheet of a workbook; by default the first with the header.", rich_help_panel=_PANEL),
]
Decimal = Annotated[
    str | None,
    typer.Option(
        metavar=",|.", help="A table's decimal mark, where its numbers leave it open.", rich_help_panel=_PANEL
    ),
]
Output = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Write the table with a column of texts: .csv, .tsv, .xlsx, or - for standard output.",
        rich_help_panel=_PANEL,
    ),
]
TextColumn = Annotated[str, typer.Option(metavar="NAME", help="The heading of that column.", rich_help_panel=_PANEL)]
