"""The list of commands, and what they all do first."""

import logging

import typer

from moyo import __version__
from moyo_apps.cli import (
    authoring,
    bot,
    compare,
    engine,
    match,
    modules,
    perft,
    play,
    records,
    review,
    rules,
    serve,
    solve,
    train,
)
from moyo_apps.cli.options import grouped

app = typer.Typer(
    help="Game AI built from swappable analysis modules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    serve.serve,
    bot.bot,
    play.play,
    engine.gtp,
    engine.engine,
    engine.opentafl,
    rules.rules,
    records.show,
    records.analyze,
    review.review,
    solve.solve,
    perft.perft,
    modules.modules,
    modules.graph,
    authoring.new,
    authoring.check,
    compare.compare,
    match.match,
):
    app.command()(grouped(command))
app.add_typer(train.app, name="train")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


@app.callback()
def _common(
    version: bool = typer.Option(
        False, "--version", callback=_print_version, help="Print the version."
    ),
) -> None:
    notices = logging.StreamHandler()
    notices.setFormatter(logging.Formatter("moyo: %(message)s"))
    logging.getLogger("moyo").handlers = [notices]
    logging.getLogger("moyo").setLevel(logging.INFO)
