"""How much of its clock an engine spends on one move."""

from moyo.play.clocks import Clock

LAG = 0.05  # seconds that a move may take beyond its search: saving, pipes, a busy machine
_OVERTIME_MARGIN = 0.1  # the share of an overtime move left unused, for a server's network
_SHORTEST = 0.001


def seconds_for_move(clock: Clock, moves_left: int) -> float:
    control = clock.control
    if control.period:
        moves_in_period = 1 if control.periods else max(clock.remaining, 1)
        free = clock.period / moves_in_period * (1 - _OVERTIME_MARGIN)
        return max(clock.main / moves_left + free - 2 * LAG, _SHORTEST)
    # With no overtime, every later move needs its lag too, however long the game turns out to be.
    reserve = 2 * moves_left * max(LAG - control.increment, 0.0)
    share = (clock.main - reserve) / moves_left + control.increment - LAG
    return max(min(share, clock.main / 2 - LAG), _SHORTEST)
