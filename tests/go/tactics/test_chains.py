from reading_rig import result, rough_game

from diagrams import diagram
from moyo.games.go import BLACK, Chain
from moyo_helpers.go.tactics.chains import find_chains


def test_chains_agree_with_flood_fill():
    for board in rough_game(1, "7x5", "tromp-taylor"):
        expected = {
            Chain(colour, tuple(sorted(board.chain(p))), tuple(sorted(board.liberties(p))))
            for p, colour in board.pieces().items()
        }
        assert list(find_chains(board)) == sorted(expected, key=lambda chain: chain.anchor)


def test_a_chain_is_found_by_any_stone_and_drawn_with_its_liberties():
    board, marks = diagram("""
        . Xb O
        e Xa .
    """)
    chains = result("chains", board)
    chain = chains.at(marks["b"])
    assert (chain.colour, chain.anchor) == (BLACK, marks["a"])
    assert chains.at(marks["e"]) is None
    assert chains.draw().labels[marks["a"]] == "3"
