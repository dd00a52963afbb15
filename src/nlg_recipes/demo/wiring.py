"""Connecting a tab's fields and controls to its session."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from nlg_recipes import NlgError
from nlg_recipes.demo.checking import TextError
from nlg_recipes.demo.inputs import collected_warnings
from nlg_recipes.demo.session import Session, render

STATIC = Path(__file__).parent / "static"
# Each view shows its own progress, and the handlers are no API.
QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "undocumented"}

_FOLDERS = re.compile(r"^(?:[A-Z]:)?[/\\][^:]*[/\\]")  # of the file that a reader's warning begins with


def script(name: str) -> str:
    return (STATIC / f"{name}.js").read_text(encoding="utf-8")


def html(value: Any = "", js_on_load: str | None = None, **options: Any) -> gr.HTML:
    """A component without Gradio's own styles and script."""
    return gr.HTML(value, js_on_load=js_on_load, apply_default_css=False, **options)


@dataclass
class Visit:
    """Gradio keeps one for each visitor and tab. Handlers that run at the same time see the same session."""

    session: Session | None = None


class Tab:
    """The view of a tab's results, which is placed where this is made, and the events that fill it.

    Args:
        name: The id of the view's element.
        new_session: Makes a session of the fields' values, or raises `NlgError`.
        hint: What the view says until there is a result.
    """

    def __init__(self, name: str, new_session: Callable[..., Session], hint: str) -> None:
        self._new_session, self._empty = new_session, render("empty.html", hint=hint)
        self.view = html(self._empty, script("view"), elem_id=name, elem_classes="view")
        self.visit = gr.State(Visit())

    def connect(
        self,
        triggers: Sequence[Callable[..., Any]],
        fields: Sequence[gr.components.Component],
        examples: Mapping[gr.Button, Sequence[Any]],
        messages: Sequence[gr.HTML],
    ) -> None:
        """Add the events.

        Args:
            triggers: The events that submit the fields.
            fields: Their values are the arguments of a session.
            examples: Buttons, each with a value for every field.
            messages: Where errors and warnings go. A second one takes those of a text that is to be checked.
        """
        start, outputs = partial(self._start, len(messages)), [*messages, self.view]

        def show_example(values: Sequence[Any], visit: Visit) -> list[Any]:
            return [*values, *start(visit, *values)]

        submissions = [
            gr.on(triggers, start, [self.visit, *fields], outputs, **QUIET),
            *(
                button.click(partial(show_example, values), self.visit, [*fields, *outputs], **QUIET)
                for button, values in examples.items()
            ),
        ]
        for event in submissions:
            event.then(None, js=script("reveal"))
        action = self.view.click(self._act, self.visit, self.view, trigger_mode="multiple", **QUIET)
        for event in (*submissions, action):
            event.then(self._work, self.visit, self.view, trigger_mode="always_last", concurrency_limit=None, **QUIET)

    def _start(self, message_count: int, visit: Visit, *values: Any) -> list[Any]:
        """After bad input the last result stays, with any changes that the visitor made to it."""
        messages = [""] * message_count
        try:
            with collected_warnings() as warnings:
                visit.session = self._new_session(*values)
            messages[0] = render("messages.html", error=None, warnings=[_FOLDERS.sub("", line) for line in warnings])
        except NlgError as error:
            place = 1 if isinstance(error, TextError) else 0
            messages[place] = render("messages.html", error=str(error), warnings=[])
        return [*messages, self._render(visit)]

    def _act(self, visit: Visit, event: gr.EventData) -> str:
        if session := visit.session:  # there is none if the server has restarted under an open page
            session.problem = None
            try:
                session.act(**event.request)
            except NlgError as error:
                session.problem = str(error)
        return self._render(visit)

    def _work(self, visit: Visit) -> Iterator[str]:
        """Run the model until nothing is lacking, whatever the visitor submits or changes meanwhile."""
        while (session := visit.session) and session.is_busy:
            session.advance()
            yield self._render(visit)
        yield self._render(visit)  # even with nothing to do, since an older view may have overtaken the action's

    def _render(self, visit: Visit) -> str:
        return visit.session.render() if visit.session else self._empty
