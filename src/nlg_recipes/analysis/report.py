"""The error analysis as one HTML page. It filters by CSS alone, so it needs no script and no network."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from nlg_recipes.analysis.differences import Analysis, count_kinds
from nlg_recipes.analysis.kinds import DESCRIPTIONS, Kind, label

# Choosing a kind hides the sentences without it, and fades the marks of the other kinds.
_FILTER = Template(
    "body:has(#$kind:checked) article:not(.has-$kind) { display: none; }\n"
    "body:has(#$kind:checked) mark:not(.$kind) { background: none; border-color: var(--line); }\n"
)


def render_report(
    analyses: Sequence[Analysis], scores: Mapping[str, float], signature: str, output: str, reference: str
) -> str:
    """The page for the analyses of the file named `output` against the one named `reference`."""
    differing = [(number, analysis) for number, analysis in enumerate(analyses, 1) if analysis.differences]
    counts = count_kinds(analyses)
    total = sum(count["differences"] for count in counts.values())
    exact = len(analyses) - len(differing)
    figures = [f"<b>{score:.2f}</b> {name.upper()}" for name, score in scores.items()]
    figures.append(f"<b>{exact:,}</b> of {len(analyses):,} sentences match exactly")
    choices = [_choice("all", "all", "every sentence that differs", total, len(differing))]
    choices += [_choice(kind, label(kind), DESCRIPTIONS[kind], **count) for kind, count in counts.items()]
    folder = files("nlg_recipes.analysis")
    filters = "".join(_FILTER.substitute(kind=kind) for kind in DESCRIPTIONS)
    return Template((folder / "report.html").read_text(encoding="utf-8")).substitute(
        style=(folder / "report.css").read_text(encoding="utf-8") + filters,
        output=escape(output),
        reference=escape(reference),
        signature=escape(signature),
        figures="".join(f"<li>{figure}</li>" for figure in figures),
        choices="\n".join(choices),
        sentences="\n".join(_sentence(*item) for item in differing) or "<p>No sentence differs.</p>",
    )


def _choice(key: str, name: str, description: str, differences: int, sentences: int) -> str:
    state = " checked" if key == "all" else "" if differences else " disabled"
    return (
        f'<label class="{key}" title="{description}"><input type="radio" name="kind" id="{key}"{state}>'
        f"<span>{name}</span><b>{differences:,}</b>"
        f"<small>in {sentences:,} sentence{'' if sentences == 1 else 's'}</small></label>"
    )


def _sentence(number: int, analysis: Analysis) -> str:
    kinds = Counter(difference.kind for difference in analysis.differences)
    tags = "".join(
        f'<span class="tag {kind}">{label(kind)}{f" × {count}" if count > 1 else ""}</span>'
        for kind, count in kinds.items()
    )
    name = "" if analysis.id == str(number) else escape(analysis.id)
    reference = _marked(analysis.reference, [(kind, span) for kind, _, span in analysis.differences])
    output = _marked(analysis.hypothesis, [(kind, span) for kind, span, _ in analysis.differences])
    return (
        f'<article id="s{number}" class="{" ".join(f"has-{kind}" for kind in kinds)}">'
        f'<header><a href="#s{number}">{number}</a>{tags}<small>{name}</small></header>'
        f"<dl><dt>reference</dt><dd>{reference}</dd><dt>output</dt><dd>{output or '<i>empty</i>'}</dd></dl>"
        "</article>"
    )


def _marked(tokens: list[str], spans: list[tuple[Kind, range]]) -> str:
    """The tokens, escaped, with a mark around each span. A changed word may lie inside a moved phrase."""
    pieces = [escape(token) for token in tokens]
    filled = [(kind, span) for kind, span in spans if span]
    # Inner marks go on first; spans nest, and never cross.
    for kind, span in sorted(filled, key=lambda item: (len(item[1]), item[0] == "order")):
        pieces[span[0]] = f'<mark class="{kind}" title="{label(kind)}">{pieces[span[0]]}'
        pieces[span[-1]] += "</mark>"
    return " ".join(pieces)
