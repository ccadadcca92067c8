"""`moyo train`: rebuild the files that Moyo has learned. Each game's commands have a file."""

from typer import Typer

from moyo_apps.cli.options import grouped
from moyo_apps.cli.train import go, othello, tafl

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Rebuild a learned file.")
for command in (
    go.network,
    go.life,
    go.joseki,
    go.fuseki,
    go.shape,
    go.reading,
    go.safety,
    grouped(go.council),
    grouped(othello.probcut),
    grouped(othello.book),
    othello.patterns,
    tafl.tafl,
):
    app.command()(command)
