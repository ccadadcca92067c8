"""The rules of Go, slowly and obviously, on a dictionary from (column, row) to colour."""

from moyo.games.go.rules import Ko


class NaiveGo:
    def __init__(self, width, height, rules):
        self.points = {(column, row) for column in range(width) for row in range(height)}
        self.rules = rules
        self.stones = {}
        self.to_move = 1
        self.captures = {1: 0, 2: 0}
        self.history = [({}, 1)]

    def neighbours(self, point):
        column, row = point
        near = {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)}
        return near & self.points

    def chain_and_liberties(self, stones, start):
        chain, waiting = {start}, [start]
        while waiting:
            for near in self.neighbours(waiting.pop()) - chain:
                if stones.get(near) == stones[start]:
                    chain.add(near)
                    waiting.append(near)
        return chain, {near for stone in chain for near in self.neighbours(stone)} - stones.keys()

    def after(self, point):
        stones = self.stones | {point: self.to_move}
        enemies = [p for p in self.neighbours(point) if stones.get(p) == 3 - self.to_move]
        for start in [*enemies, point]:
            if start in stones:
                chain, liberties = self.chain_and_liberties(stones, start)
                if not liberties:
                    stones = {p: colour for p, colour in stones.items() if p not in chain}
        return stones

    def is_legal(self, point):
        if point in self.stones:
            return False
        stones = self.after(point)
        if stones == self.stones or (point not in stones and not self.rules.suicide):
            return False
        earlier = self.history[-2:] if self.rules.ko == Ko.SIMPLE else self.history
        any_turn = self.rules.ko == Ko.POSITIONAL
        return not any(
            old == stones and (any_turn or side != self.to_move) for old, side in earlier
        )

    def play(self, point):
        """None passes."""
        if point is not None:
            before, self.stones = self.stones | {point: self.to_move}, self.after(point)
            for lost in before.keys() - self.stones.keys():
                self.captures[3 - before[lost]] += 1
        self.to_move = 3 - self.to_move
        self.history.append((self.stones, self.to_move))
