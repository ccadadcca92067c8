from moyo import Memo, Stone, implements
from moyo.games.base import Side, opponent
from moyo.games.go import Board, Chain, Chains, Fight, Reading, Tactics
from moyo.games.go.types.life_and_death import needless
from moyo.games.go.types.tactics import (
    Combination,
    DoubleReading,
    DoubleThreat,
    Technique,
    fight_over,
)
from moyo_helpers.go.tactics import capture, doubles, plain
from moyo_helpers.go.tactics.reader import TIME_LIMIT, Nodes
from moyo_helpers.go.tactics.techniques import technique_of

_QUESTION_NODES = 9000
_READINGS_IN_PLAY, _READINGS_ON_DEMAND = 20, 3000  # small ones, for a fight over several chains
_GLANCE = 20  # divides the nodes, for seeing that a chain is in danger
_SIMPLE_NODES = 60


@implements(Tactics, default=True, warm_up=True, time_limit=TIME_LIMIT)
def search(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = 150) -> Tactics:
    """A search with a learned guide, which reads nets, snapbacks, throw-ins and ko."""

    def read(chain: Chain) -> Fight | None:
        fight = fight_over(
            chain,
            lambda stone: memo.read(capture.attack, board, stone, nodes, *capture.IN_PLAY),
            lambda stone: memo.read(capture.defend, board, stone, nodes, *capture.IN_PLAY),
        )
        if not (fight and fight.technique is Technique.PLAIN and fight.stake and fight.attack.move):
            return fight
        technique = memo.read(technique_of, board, fight.stones[0], fight.attack.move)
        return fight._replace(technique=technique)

    def works(threat: DoubleThreat) -> bool:
        anchors = (stones[0] for stones in threat.chains)
        return memo.read(
            doubles.wins_either, board, threat.move, next(anchors), next(anchors), _READINGS_IN_PLAY
        )

    fights = [fight for fight in memo.each(read, chains) if fight]
    threats = filter(works, doubles.double_threats(chains, fights))
    return Tactics.of(fights, list(threats), board)


@search.answers(Tactics.attack)
def attack(
    stone: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    return memo.read(capture.attack, board, stone, question_nodes, *capture.ON_DEMAND)


@search.answers(Tactics.defend)
def defend(
    stone: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    glance = attack(stone, board, memo, question_nodes=question_nodes // _GLANCE + 1)
    threat = glance if glance.outcome else attack(stone, board, memo, question_nodes=question_nodes)
    if not threat.outcome and threat.certainty:  # in doubt, a defence is the safer answer
        return needless(threat)
    return memo.read(capture.defend, board, stone, question_nodes, *capture.ON_DEMAND)


@search.answers(Tactics.attack_either)
def attack_either(
    stone: Stone, other: Stone, board: Board, *, question_nodes: Nodes = _QUESTION_NODES
) -> DoubleReading:
    return doubles.attack_either(board, stone, other, question_nodes, _READINGS_ON_DEMAND)


@search.answers(Tactics.defend_both)
def defend_both(
    stone: Stone, other: Stone, board: Board, *, question_nodes: Nodes = _QUESTION_NODES
) -> DoubleReading:
    return doubles.defend_both(board, stone, other, question_nodes, _READINGS_ON_DEMAND)


@search.answers(Tactics.combination_attack)
def combination_attack(side: Side, board: Board) -> Combination:
    return doubles.combination(board, side, _READINGS_ON_DEMAND)


@implements(Tactics.attack)
def simple(stone: Stone, board: Board, memo: Memo, *, nodes: Nodes = _SIMPLE_NODES) -> Reading:
    """A short look ahead in plain Python, filling liberties. It knows no nets and no ko."""
    return memo.read(plain.read, board, stone, opponent(board[stone]), nodes)


@simple.answers(Tactics.defend)
def simple_defence(
    stone: Stone, board: Board, memo: Memo, *, nodes: Nodes = _SIMPLE_NODES
) -> Reading:
    threat = memo.read(plain.read, board, stone, opponent(board[stone]), nodes)
    if not threat.outcome:
        return needless(threat)
    return memo.read(plain.read, board, stone, board[stone], nodes)
