"""An analysis in the terminal, and as JSON: the findings, and the graph that made them."""

import dataclasses

from rich.table import Table

from moyo import Analysis, Choice, Drawing, Explanation
from moyo.blackboard.as_data import advice_in_words, move_as_text, ranked_advice
from moyo.blackboard.claims import line_in_words
from moyo.blackboard.findings import Finding
from moyo.games.game_type import GameType
from moyo.language import _
from moyo_apps.cli.terminal.diagram import console, diagram

_ADVICE_SHOWN = 8
_CANDIDATES_SHOWN = 5
_PIPED_WIDTH = 200


def print_findings(analysis: Analysis, names: list[str]) -> None:
    screen, game = console(), analysis.graph.registry.game
    for name in names:
        module = analysis.graph.modules[name]
        if module.type.is_board or name not in analysis.findings:
            continue
        screen.print(f"{module.label}: {module.type.summary}", style="bold")
        drawing = analysis.drawing(name)
        if dataclasses.replace(drawing, text="") != Drawing():
            screen.print(diagram(game, analysis.position, drawing))
        lines = [drawing.text] if drawing.text else []
        advice = ranked_advice(analysis, name)
        for rated in advice[:_ADVICE_SHOWN]:
            why = advice_in_words(analysis, name, rated)
            lines.append(f"{game.move_name(rated.move):>4} {rated.value:+6.1f}  {why}")
        if len(advice) > _ADVICE_SHOWN:
            lines.append(_("and {count} more").format(count=len(advice) - _ADVICE_SHOWN))
        if name == "move":
            lines += choice_in_words(game, analysis[Choice])
        if not lines and drawing == Drawing():
            lines.append(_("nothing to advise") if module.type.advises else repr(analysis[name]))
        screen.print(*lines, "", sep="\n")


def explanation_in_words(explanation: Explanation) -> list[str]:
    return [f"{explanation.title}:", *(f"  {line}" for line in explanation.lines)]


def print_explanations(explained: list[tuple[str, Explanation]]) -> None:
    headings = {"best": _("The best move"), "played": _("The move played"), "named": _("Your move")}
    for role, explanation in explained:
        console().print(headings[role], style="bold")
        console().print(*explanation_in_words(explanation), "", sep="\n")


def choice_in_words(game: GameType, choice: Choice) -> list[str]:
    lines = [_("Best: {move}").format(move=move_as_text(game, choice.move)) + outlook(choice)]
    for each in choice.candidates[:_CANDIDATES_SHOWN]:
        visits = _("{count} visits").format(count=f"{each.visits:7,}")
        figures = f"{each.win_rate:4.0%} {each.score:+6.1f} {visits}"
        lines.append(f"{game.move_name(each.move):>4} {figures}  {line_in_words(game, each.line)}")
    return lines


def outlook(choice: Choice) -> str:
    if choice.win_rate is None:
        return ""
    figures = [_("win rate {share}").format(share=f"{choice.win_rate:.0%}")]
    if choice.score is not None:
        figures.append(_("lead {points}").format(points=f"{choice.score:+.1f}"))
    figures.append(_("{count} visits").format(count=f"{choice.visits:,}"))
    return f" ({', '.join(figures)})"


def print_graph(analysis: Analysis) -> None:
    table = Table("stage", "no.", "module", "time", "reused", "uses", box=None, pad_edge=False)
    for index, column in enumerate(table.columns[:-1]):
        column.justify, column.no_wrap = "right" if index in (0, 1, 3) else "left", True
    stages = analysis.graph.stages(module.name for module in analysis.graph.numbered)
    for stage, modules in enumerate(stages, 1):
        for module in modules:
            finding = analysis.findings.get(module.name)
            uses = ", ".join(module.needs + module.helpers)
            uses += f"; advice of {', '.join(module.advisers)}" if module.advisers else ""
            spent = f"{1000 * finding.seconds:,.2f} ms" if finding else "-"
            table.add_row(
                str(stage),
                str(module.type.number),
                module.label,
                spent,
                _reuse(finding, analysis.how.get(module.name)),
                uses,
            )
    screen = console()
    screen.width = screen.width if screen.is_terminal else _PIPED_WIDTH
    screen.print(table, soft_wrap=False)


def _reuse(finding: Finding | None, how: str | None) -> str:
    if finding is None or how != "computed":
        return f"all ({how})" if finding else ""
    readings = finding.reused + finding.fresh
    return f"{finding.reused} of {readings}" if readings else "state" if finding.state else "-"
