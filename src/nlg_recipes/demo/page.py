"""The layout of the page."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

import gradio as gr
import yaml

from nlg_recipes.demo.checking import CheckingSession
from nlg_recipes.demo.inputs import MAX_ITEMS, MAX_MEGABYTES, Facts, Source
from nlg_recipes.demo.models import Models
from nlg_recipes.demo.realizing import AUTOMATIC, RealizingSession
from nlg_recipes.demo.session import render
from nlg_recipes.demo.verbalizing import VerbalizingSession
from nlg_recipes.demo.wiring import QUIET, Tab, Visit, html, script

EXAMPLES = yaml.safe_load(Path(__file__).with_name("examples.yaml").read_text(encoding="utf-8"))

_FORMATS = "Lines of triples, a table, JSON, WebNLG XML or RDF"
_LIMITS = f"{MAX_MEGABYTES} MB and {MAX_ITEMS:,} sets"
_HOUR = 3600


def build_page(models: Models) -> gr.Blocks:
    with gr.Blocks(title="nlg-recipes playground", analytics_enabled=False, delete_cache=(_HOUR, 24 * _HOUR)) as page:
        html(render("header.html"))
        with gr.Tab("Facts to text"):
            _verbalizing_tab(models)
        with gr.Tab("Check a text"):
            _checking_tab(models)
        with gr.Tab("Trees to sentences"):
            _realizing_tab(models)
        html(render("footer.html"))
    return page


def _verbalizing_tab(models: Models) -> None:
    examples = _example_buttons({name: Facts(**fields) for name, fields in EXAMPLES["facts"].items()})
    with gr.Row(elem_classes="workspace"):
        with gr.Column(scale=2, elem_classes="fields"):
            fields, message = _fact_fields(), html()
            button = gr.Button("Write", variant="primary")
        with gr.Column(scale=3):
            hint = "Pick an example, or give facts of your own. Their text and its plan will appear here."
            tab = Tab("verbalizing", partial(VerbalizingSession, models), hint)
    named = dict(zip(Facts._fields, fields, strict=True))
    tab.connect([button.click, named["file"].upload, named["subject"].submit], fields, examples, [message])

    def download(visit: Visit, event: gr.EventData) -> list[str] | None:
        if isinstance(visit.session, VerbalizingSession):
            return [f"texts.{event.suffix}", visit.session.download(event.suffix)]
        return None

    # The browser makes the file of what it is sent, so no result is left on the server for another visitor to fetch.
    file = gr.JSON(visible=False)
    tab.view.download(download, tab.visit, file, **QUIET).then(None, file, js=script("save"))


def _checking_tab(models: Models) -> None:
    values = {name: (fields["text"], *Facts(table=fields["table"])) for name, fields in EXAMPLES["texts"].items()}
    examples = _example_buttons(values)
    with gr.Row(elem_classes="workspace"):
        with gr.Column(scale=2, elem_classes="fields"):
            fields, facts_message = _fact_fields(), html()
            text = gr.Textbox("", label="Text", lines=4, placeholder="An English text, whoever wrote it")
            text_message = html()
            button = gr.Button("Check", variant="primary")
        with gr.Column(scale=3):
            hint = "Pick an example, or give facts and a text. What the text gets wrong will be marked here."
            tab = Tab("checking", partial(CheckingSession, models), hint)
    tab.connect([button.click, text.submit], [text, *fields], examples, [facts_message, text_message])


def _realizing_tab(models: Models) -> None:
    examples = _example_buttons(
        {
            name: (fields["tree"], AUTOMATIC if fields["language"] == "en" else model_name)
            for name, fields in EXAMPLES["trees"].items()
            if (model_name := models.tree_model_for(fields["track"], fields["language"]))
        }
    )
    with gr.Row(elem_classes="workspace"):
        with gr.Column(scale=2, elem_classes="fields"):
            text = _code_box("Tree", "CoNLL-U: a UD sentence, or a shallow or a deep tree", lines=8)
            message = html()
            choices = [(Path(name).name, name) for name in (AUTOMATIC, *models.trees)]
            model = gr.Radio(
                choices, value=AUTOMATIC, label="Model", info="Automatic is the English model for the kind of tree."
            )
            button = gr.Button("Realize", variant="primary")
        with gr.Column(scale=3):
            hint = "Pick an example, or paste a tree. It will be drawn here, with its sentence."
            tab = Tab("realizing", partial(RealizingSession, models), hint)
    tab.connect([button.click, text.submit], [text, model], examples, [message])


def _fact_fields() -> list[gr.components.Component]:
    """In the order of `Facts`. The style sheet shows only those of the chosen source."""
    source = gr.Radio(list(get_args(Source)), value="Table", label="Facts", elem_classes="source", container=False)
    table = html([], script("table"), html_template=render("table.html"), elem_classes="for-table")
    with gr.Column(elem_classes="for-paste"):
        pasted = _code_box("Pasted facts", _FORMATS, lines=8, placeholder="Tarn Kettle | weight | 380 g")
    with gr.Column(elem_classes="for-file"):
        file = gr.File(label="File of facts", height=150)
        html(f"<p class=note>Excel, or any format that can be pasted. At most {_LIMITS}.</p>")
    with gr.Column(elem_classes=["for-paste", "for-file"]):
        line = partial(gr.Textbox, "", max_lines=1)  # without a value, an untouched box gives None
        subject = line(label="Subject (--subject)", info="For a table with a row for each thing: the column of names.")
        with gr.Accordion("More options for tables and graphs", open=False):
            options = [
                line(label="Only these columns (--columns)", placeholder="price | weight"),
                line(label="Not these columns (--exclude)"),
                line(label="Sheet (--sheet)"),
                line(label="Decimal mark (--decimal)", placeholder=", or ."),
            ]
    return [source, table, pasted, file, subject, *options]


def _example_buttons(examples: Mapping[str, Sequence[Any]]) -> dict[gr.Button, Sequence[Any]]:
    with gr.Row(elem_classes="examples"):
        return {gr.Button(name, size="sm", scale=0, min_width=0): values for name, values in examples.items()}


def _code_box(label: str, info: str, **options: Any) -> gr.Textbox:
    attributes = gr.InputHTMLAttributes(spellcheck=False, autocapitalize="off")
    return gr.Textbox(
        "", label=label, info=info, elem_classes="code", html_attributes=attributes, autoscroll=False, **options
    )
