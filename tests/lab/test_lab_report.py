import math
from xml.etree import ElementTree

from moyo import Drawing
from moyo.games.go import GO, PASS, parse_point
from moyo.lab.progress import Progress
from moyo.lab.report import Dot, Series, chart, diagram


def test_a_diagram_shows_the_pieces_the_coordinates_and_the_drawing():
    corner, centre = parse_point("A1"), parse_point("C2")
    position = GO.start(GO.setup("5x3")).play(corner).play(centre)
    drawing = Drawing({corner: "triangle", PASS: "circle"}, {centre: "<b>"})
    svg = ElementTree.fromstring(diagram(GO, position, drawing))
    [black], [white] = (svg.findall(f"circle[@class='{side}']") for side in ("first", "second"))
    assert float(black.get("cx")) < float(white.get("cx"))
    assert float(black.get("cy")) > float(white.get("cy"))
    assert [text.text for text in svg.findall("text")] == [*"321ABCDE", "<b>"]
    assert len(svg.findall("polygon")) == 1


def test_a_chart_keeps_infinite_values_at_its_edge():
    drawn = chart([Series("<i>", [Dot(2, math.inf, -50, math.inf), Dot(4, 90, 0, 300)])], "x", "y")
    [curve] = ElementTree.fromstring(f"<div>{drawn}</div>").iter("polyline")
    first, second = (float(point.split(",")[1]) for point in curve.get("points").split())
    assert 0 < first < second and "<i>" not in drawn


def test_time_left_counts_only_the_games_since_resuming(monkeypatch, capsys):
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    with Progress(100, "games", done=50) as progress:
        progress.advance(5)
        monkeypatch.setattr("time.monotonic", lambda: 20.0)
        progress.advance(5)
    assert capsys.readouterr() == ("", "60/100 games, about 1 min 20 s left\n")
