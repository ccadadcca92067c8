"""Life and death by brute force, on small enclosed shapes. It shares no code with the readers.

It lists every position that can arise, and works backwards from the captures. It knows nothing of
eyes. Both sides may pass, and a group that is never captured lives.
"""

from collections import defaultdict

from moyo.games.base import Edit, Setup
from moyo.games.go import BLACK, EMPTY, WHITE, Board, Outcome
from moyo.games.go.points import DIAGONALS, STEPS, point_at

SIZE = 8
WHITE_EYES = {point_at(column, SIZE - 1) for column in (1, 3, 5, 7)}  # so that it is a wall
_BLANK = Board.empty(Setup("go", SIZE, SIZE, "chinese", 0.0))
_CORNER = {point_at(column, row) for column in range(5) for row in range(4)}


def random_shape(chance, most_points):
    """A white board with a damaged black wall round a space, and that wall's largest chain."""
    while True:
        space = {point_at(chance.choice((0, 0, 1, 2)), chance.choice((0, 0, 0, 1)))}
        for _ in range(chance.randint(3, most_points - 1)):
            beside = {point + step for point in space for step in STEPS}
            space.add(chance.choice(sorted(beside & _CORNER - space)))
        wall = {point + step for point in space for step in STEPS + DIAGONALS} - space
        stones = dict.fromkeys(sorted(set(_BLANK.points) - WHITE_EYES), WHITE)
        damage, crowding = chance.choice(((2, 5), (2, 5), (0, 14)))  # the last makes sekis
        for point in sorted(point for point in wall | space if point in _BLANK):
            weights = (12, 1, crowding) if point in space else (damage, 20, damage)
            stones[point] = chance.choices((EMPTY, BLACK, WHITE), weights)[0]
        board = _BLANK.after(Edit(tuple(stones.items()), BLACK))
        local = [point for point in sorted(space | wall) if board[point] in (BLACK, WHITE)]
        black = {board.chain(point) for point in local if board[point] == BLACK}
        if black:
            target = max(black, key=lambda chain: (len(chain), min(chain)))
            if len(_arena(board, target)) <= most_points and _all_breathe(board):
                return board, tuple(sorted(target))


def _all_breathe(board):
    grid = board.grid()
    return grid["liberties"][grid["chain"][list(board.pieces())]].all()


def _arena(board, target):
    return frozenset(board.points) - WHITE_EYES - board.chain(point_at(0, SIZE - 1)) - set(target)


class BruteForce:
    """The fight over a black chain. A state is (black, white, ko, to move, ko master, threats)."""

    def __init__(self, board, target):
        arena = _arena(board, target)
        self.target, self.points = frozenset(target), arena | set(target)
        self.around = {point: board.neighbours(point) for point in self.points}
        self.start = tuple(
            frozenset(p for p in self.points if board[p] == c) for c in (BLACK, WHITE)
        )
        self.plays, self.solved = {}, {}

    def outcome(self, player, move=None):
        """By the ko-master scheme, for the side that moves first, perhaps held to one move."""
        wins = self.wins(player, move)
        loser = BLACK + WHITE - player if wins else player
        if self.wins(player, move, loser, 2) == wins:
            return Outcome.WORKS if wins else Outcome.FAILS
        return Outcome.GOOD_KO if wins else Outcome.BAD_KO

    def wins(self, player, move=None, master=EMPTY, threats=0):
        state = (*self.start, None, player, master, threats)
        graph, dead = self._solve(state)
        firsts = [later for point, later in graph[state] if move in (None, point)]
        return any((later in dead) == (player == WHITE) for later in firsts)

    def can_make_two_eyes(self):
        """Whether Black, moving first, can reach a position in which he may pass for ever."""
        state = (*self.start, None, BLACK, EMPTY, 0)
        graph, dead = self._solve(state)
        passing = {s: moves[:1] if s[3] == BLACK else moves for s, moves in graph.items()}
        mortal = _forced(passing, WHITE, {s for s in graph if not self.target <= s[0]})
        return state in _forced(graph, BLACK, set(graph) - mortal - dead)

    def _solve(self, start):
        if start not in self.solved:
            graph, waiting = {}, [start]
            while waiting:
                if (state := waiting.pop()) not in graph:
                    graph[state] = list(self._moves(state))
                    waiting += [later for _, later in graph[state]]
            captured = {state for state in graph if not self.target <= state[0]}
            self.solved[start] = graph, _forced(graph, WHITE, captured)
        return self.solved[start]

    def _moves(self, state):
        black, white, ko, player, master, threats = state
        if self.target <= black:
            yield 0, (black, white, None, BLACK + WHITE - player, master, threats)
            for point in self.points - black - white:
                later = self._play(black, white, point, player)
                if later and (point != ko or (player == master and threats)):
                    yield point, (*later, BLACK + WHITE - player, master, threats - (point == ko))

    def _play(self, black, white, point, player):
        if (key := (black, white, point, player)) not in self.plays:
            stones = {BLACK: black, WHITE: white}
            stones[player] |= {point}
            other, taken = BLACK + WHITE - player, set()
            for neighbour in set(self.around[point]) & stones[other]:
                chain, liberties = self._chain(neighbour, other, stones)
                taken |= set() if liberties else chain
            stones[other] -= taken
            chain, liberties = self._chain(point, player, stones)
            ko = min(taken) if len(taken) == len(chain) == 1 and liberties == taken else None
            self.plays[key] = (stones[BLACK], stones[WHITE], ko) if liberties else None
        return self.plays[key]

    def _chain(self, point, colour, stones):
        """Its stones and liberties. A stone of White's wall counts as a liberty for White."""
        chain, liberties = [point], set()
        for stone in chain:
            for neighbour in self.around[stone]:
                if neighbour not in self.points:
                    liberties |= {neighbour} if colour == WHITE else set()
                elif neighbour in stones[colour]:
                    chain += [neighbour] * (neighbour not in chain)
                elif neighbour not in stones[BLACK + WHITE - colour]:
                    liberties.add(neighbour)
        return set(chain), liberties


def _forced(graph, player, goals):
    """The states from which a player can force the game into one of the goals."""
    parents, ways_out = defaultdict(list), {}
    for state, moves in graph.items():
        ways_out[state] = 1 if state[3] == player else len(moves)
        for _, later in moves:
            parents[later].append(state)
    found = list(goals)
    for state in found:
        for parent in parents[state]:
            ways_out[parent] -= 1
            if ways_out[parent] == 0 and parent not in goals:
                found.append(parent)
    return set(found)
