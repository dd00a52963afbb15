"""Serving the page, and nothing else."""

import os
import signal
import sys
import time
from tempfile import TemporaryDirectory

import gradio as gr
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from nlg_recipes import NlgError
from nlg_recipes.demo.inputs import MAX_MEGABYTES
from nlg_recipes.demo.models import Models
from nlg_recipes.demo.page import build_page
from nlg_recipes.demo.wiring import STATIC

# The fonts come with Gradio, so no other host is asked for them. The darker shades give the contrast that WCAG asks.
_THEME = gr.themes.Default(
    primary_hue="indigo",
    neutral_hue="slate",
    font=[gr.themes.LocalFont("Source Sans Pro", weights=(400, 700)), "system-ui", "sans-serif"],
).set(
    block_title_text_color="*body_text_color",
    block_info_text_color="*neutral_500",
    button_primary_background_fill="*primary_600",
    button_primary_background_fill_hover="*primary_700",
)


def serve(models: Models, port: int | None = None, host: str | None = "127.0.0.1") -> None:
    """Serve the playground until the process is interrupted, and then remove what was uploaded.

    Args:
        models: The pipelines to offer.
        port: By default the first free one from 7860.
        host: The address to listen on. With None it is GRADIO_SERVER_NAME, which a Space sets.
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # by default it would skip the clean-up
    with TemporaryDirectory(prefix="nlg-demo-", ignore_cleanup_errors=True) as uploads:
        os.environ["GRADIO_TEMP_DIR"] = uploads  # or all of the machine's Gradio programs would share a folder
        page = build_page(models)
        try:
            _, url, _ = page.launch(
                server_name=host,
                server_port=port,
                share=False,
                ssr_mode=False,
                run_history=False,
                enable_monitoring=False,
                footer_links=[],
                max_file_size=f"{MAX_MEGABYTES}mb",
                app_kwargs={"middleware": [Middleware(_without_files)]},
                theme=_THEME,
                css_paths=STATIC / "page.css",
                prevent_thread_lock=True,
                quiet=True,
            )
        except OSError:
            raise NlgError(f"the port {port or 7860} cannot be opened; name another with --port") from None
        print(f"The playground is at {url} (Ctrl-C ends it)", file=sys.stderr)
        while True:
            time.sleep(60)


def _without_files(app: ASGIApp) -> ASGIApp:
    """Close the routes by which Gradio hands out uploads and relays other sites. The page needs neither."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        is_closed = scope.get("path", "").startswith(("/gradio_api/file", "/gradio_api/proxy"))
        await (PlainTextResponse("The playground serves no files.", 403) if is_closed else app)(scope, receive, send)

    return guarded
