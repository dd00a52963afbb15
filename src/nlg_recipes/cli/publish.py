"""`nlg publish` and `nlg export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nlg_recipes.errors import NlgError


def publish(
    source: Annotated[
        str | None, typer.Argument(metavar="DIR", help="A finished run, a built dataset or a shipped name.")
    ] = None,
    repo_id: Annotated[str | None, typer.Argument(metavar="REPO_ID", help="owner/name on the Hub.")] = None,
    shipped: Annotated[
        str | None, typer.Option(metavar="OWNER", help="Publish every shipped checkpoint as OWNER/nlg-recipes-NAME.")
    ] = None,
    space: Annotated[str | None, typer.Option(metavar="REPO_ID", help="Publish the playground as a Space.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Make a private repository.")] = False,
    revision: Annotated[str | None, typer.Option(help="A branch to commit to, made if it is new.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the files, and send nothing.")] = False,
) -> None:
    """Push a checkpoint, a dataset or the playground to the Hub, in one commit."""
    from nlg_recipes.checkpoint.locating import shipped_names
    from nlg_recipes.hub.publishing import Upload, check_destination

    if space and not (source or shipped):
        uploads = {space: Upload.of_playground()}
    elif shipped and not (source or space):
        uploads = {f"{shipped}/nlg-recipes-{name}": Upload.of(name) for name in shipped_names()}
    elif source and repo_id and not (shipped or space):
        uploads = {repo_id: Upload.of(source)}
    else:
        raise NlgError("give DIR and REPO_ID, or else --shipped OWNER or --space REPO_ID")
    for name, upload in uploads.items():
        check_destination(name, needs_token=not dry_run)
        if dry_run:
            for file, size in upload.sizes().items():
                print(name, file, size, sep="\t")
        else:
            print(upload.send(name, private, revision))


def export(
    model: Annotated[str, typer.Argument(help="A shipped name, a folder or a Hub id.")],
    out: Annotated[Path, typer.Option(help="A new folder.")],
) -> None:
    """Merge an adapter into its base model, for use with transformers alone."""
    from nlg_recipes.hub.export import export_merged

    export_merged(model, out.expanduser())
    print(f"The merged checkpoint is in {out}", file=sys.stderr)
