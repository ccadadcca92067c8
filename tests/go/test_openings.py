import random

import pytest

from commands import moyo
from moyo import Game
from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Edit
from moyo.games.go import BLACK, GO, WHITE, Fuseki, Joseki, parse_point, point_name
from moyo.games.sgf.letters import letters_of
from moyo.play.tree import record_of
from moyo_helpers.go.openings.book import reflection
from moyo_helpers.go.openings.dictionary import BUNDLED

# Black's G5 sets up the ladder on H4 that J4 begins.
LADDER = ["C4", "E3", "G4", "G3", "H3", "H4", "F3", "G2", "G5", "F4", "J4"]


def game_at(black="", white="", to_move=BLACK, size=19, **options):
    pieces = [(parse_point(p), BLACK) for p in black.split()]
    pieces += [(parse_point(p), WHITE) for p in white.split()]
    record = record_of(GO.setup(size), [Edit(tuple(pieces), to_move)])
    return Game(record=record, lineup="classic", threads=1, **options)


def said(game, kind, move):
    """Only this type's words, which spares the test the readers."""
    blackboard, move = game.engine.blackboard, parse_point(move)
    before, after = game.analyse(kind), blackboard.analyse(game.position.play(move), [kind])
    rated = [*before[kind].advice, *before.effects(kind, after, move)]
    return {claim.words for r in rated if r.move == move for claim in before.claims(kind, r)}


def advised(game, kind=Joseki):
    return {point_name(rated.move) for rated in game[kind].advice}


def sgf_moves(names):
    letters = letters_of(GO, GO.setup(19)).names
    return "".join(f";{'BW'[n % 2]}[{letters[parse_point(p)]}]" for n, p in enumerate(names))


def own_dictionary(tmp_path, text):
    (tmp_path / "own.sgf").write_text(text)
    return {"options": {"joseki_dictionary.file": tmp_path / "own.sgf"}}


def test_a_joseki_has_the_same_frequencies_in_every_symmetry_and_colour():
    seen = set()
    for number in range(16):
        across, up, diagonal, swapped = (bool(number >> bit & 1) for bit in range(4))
        turn = reflection(19, 19, across, up, diagonal)
        stone, approach, answer = (point_name(turn[parse_point(p)]) for p in ("D4", "F3", "C6"))
        position = (approach, stone, WHITE) if swapped else (stone, approach, BLACK)
        with game_at(*position) as game:
            seen |= said(game, Joseki, answer)
    (words,) = seen
    assert words.startswith("joseki, ")
    assert words.endswith(" professional games")


def test_the_order_of_moves_makes_no_difference():
    with game_at() as one, game_at() as other:
        one.play("D4", "F3", "C6", "D2", "C3")
        other.play("C3", "D2", "D4", "F3", "C6")
        assert one[Joseki] == other[Joseki]
        assert "J3" in advised(one)


def test_leaving_joseki_and_tenuki_are_told_apart():
    with game_at() as game:
        game.play("D4", "C3")
        assert said(game, Joseki, "F6").pop().startswith("leaves joseki")
        assert said(game, Joseki, "Q16").pop().startswith("tenuki in mid-joseki")
        game.play("D3", "C4", "D5", "B6")
        assert said(game, Joseki, "Q16").pop().startswith("tenuki from B6, as in")


def test_the_implementations_go_on_differently_out_of_book():
    def words(implementation, black, white):
        with game_at(black, white, use={"joseki": implementation}) as game:
            return " ".join(said(game, Joseki, "C6"))

    assert "the corner by itself" in words("inner", "D4 L1 L2", "F3 L7")
    assert words("similar", "D4 L1 L2", "F3 L7") == ""
    assert words("inner", "D4", "F3 F1") == ""
    assert "without the stone at F1" in words("similar", "D4", "F3 F1")


@pytest.mark.parametrize("is_own", [False, True])
def test_a_line_that_needs_a_ladder_is_advised_only_when_it_works(tmp_path, is_own):
    options = own_dictionary(tmp_path, f"(;SZ[19]{sgf_moves(LADDER)})") if is_own else {}
    for breakers, works in (("", True), ("A16 B16 C16 D16", True), ("Q13 Q14 Q15 Q16", False)):
        with game_at(white=breakers, **options) as game:
            game.play(*LADDER[:8])
            assert ("G5" in advised(game)) == works
            favoured = "Black" if works else "White"
            assert any(f"ladder, which favours {favoured}" in w for w in said(game, Joseki, "G5"))


def test_an_own_dictionary_gives_its_variations_without_frequencies(tmp_path, caplog):
    text = "(;SZ[19];B[pd];W[qf](;B[nc])(;B[qh])(;B[qe]BM[1])(;B[];W[nc])(;B[pd]))"
    with game_at(**own_dictionary(tmp_path, text)) as game:
        game.play("D4", "F3")
        assert advised(game) >= {"C6", "H3"}
        assert not advised(game) & {"E3", "D6"}
        assert said(game, Joseki, "C6") == {"joseki, by the dictionary"}
        assert said(game, Joseki, "D6") == {"leaves joseki; the dictionary has C6"}
        assert said(game, Joseki, "K10") == {"tenuki from F3, as the dictionary allows"}
        assert game[Joseki].draw().labels[parse_point("H3")] == "b"
    assert "variations cut short: 1" in caplog.text


@pytest.mark.parametrize("text", ["(;SZ[19]C[nothing])", "no game here"])
def test_a_file_without_joseki_is_refused(tmp_path, text):
    with (
        pytest.raises(MoyoError, match=r"own\.sgf"),
        game_at(**own_dictionary(tmp_path, text)) as g,
    ):
        g[Joseki]


@pytest.mark.parametrize(
    ("black", "white", "move", "words"),
    [
        ("", "", "Q16", "takes an empty corner"),
        ("C4", "", "E3", "encloses the corner with a knight's move from the stone at C4"),
        ("", "R16", "P16", "makes a one-space approach to the stone at R16"),
        ("D4 Q4", "F3", "H3", "pincers the stone at F3"),
        ("C4 E3", "Q4", "H3", "extends along the side from the stone at E3"),
        ("D4 Q4", "", "K4", "takes the big point on the side, between the stone at D4 and Q4"),
        ("", "D4 D16", "C10", "splits White's side between the stone at D4 and D16"),
        ("", "D4", "C3", "invades at the 3-3 point, under the stone at D4"),
    ],
)
def test_opening_moves_are_named(black, white, move, words):
    with game_at(black, white) as game:
        assert words in said(game, Fuseki, move)


@pytest.mark.parametrize("size", [2, 5, 8, 9, 13, "19x7", "11x17", 19])
def test_any_board_has_an_opening_and_it_ends(size):
    with game_at(size=size) as game:
        assert advised(game, Fuseki)
        blackboard = game.engine.blackboard
        for board in GO.random_game(game.position.setup, random.Random(1), 110):
            advice = [*blackboard.get(Fuseki, board).advice, *blackboard.get(Joseki, board).advice]
            assert all(board.is_playable(rated.move) for rated in advice)
            assert not advice or len(board.pieces()) <= len(board.points) * 0.55


def test_training_counts_each_game_once_in_any_corner(tmp_path):
    lines = [["D4", "F3", "C6", "Q16", "O17", "R14"]] * 21 + [["Q4", "R6", "R8"]] * 19
    (tmp_path / "pro-a.sgf").write_text("".join(f"(;SZ[19]{sgf_moves(m)})" for m in lines))
    for book in ("joseki", "fuseki"):
        ran = moyo("train", book, "--games", tmp_path, "--output", tmp_path / f"{book}.npz")
        assert ran.code == 0
    files = {"joseki_dictionary.file": "joseki.npz", "fuseki_book.file": "fuseki.npz"}
    with game_at(options={key: tmp_path / name for key, name in files.items()}) as game:
        game.play("D16", "F17")  # one game in twenty was kept aside
        assert said(game, Joseki, "C14") == {"joseki, 50% of 38 professional games"}
        assert "a known opening, 50% of 38 professional games" in said(game, Fuseki, "H17")


def test_a_dictionary_that_cannot_be_read_is_no_modules_fault(tmp_path, home):
    (path := tmp_path / "joseki.sgf").write_text("no game")
    with (
        Game(lineup="random", options={"joseki_dictionary.file": path}) as game,
        pytest.raises(BadRecord, match="no game found"),
    ):
        game["joseki"]
    assert not home.exists()


def test_a_fuseki_book_is_refused_as_a_joseki_dictionary():
    options = {"joseki_dictionary.file": BUNDLED.with_name("fuseki.npz")}
    with Game(options=options) as game, pytest.raises(MoyoError, match="holds fuseki, not joseki"):
        game["joseki"]
