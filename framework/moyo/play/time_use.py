"""How much of its clock an engine spends on one move."""

from moyo.play.clocks import Clock

LAG = 0.05  # seconds that a move may take beyond its search: saving, pipes, a busy machine
_OVERTIME_MARGIN = 0.1  # the share of an overtime move left unused, for a server's network ...
_WIDEST_MARGIN = 1.5  # ... up to this many seconds
_SHORTEST = 0.001
_MOST_SHARE = 0.5  # of the main time, that one move takes when there is no overtime
_STRETCH = 4  # a hard move may take this many times the usual ...
_SPARE_SHARE = 0.25  # ... but no more than this of the main time that it would have left


def seconds_for_move(clock: Clock, moves_left: int, weight: float = 1.0) -> float:
    """The usual time. The move gets `weight` times an even share of the main time."""
    clock, control = clock.begun(), clock.control
    share = min(weight / moves_left, 1.0)
    credited = min(control.credit, clock.main)  # this turn's, which later turns get again
    if control.period:
        free = clock.period / (1 if control.periods else max(clock.remaining, 1))
        free -= min(_OVERTIME_MARGIN * free, _WIDEST_MARGIN)
        return max((clock.main - credited) * share + credited + free - 2 * LAG, _SHORTEST)
    usual = (clock.main - credited - _reserve(clock, moves_left)) * share
    usual += credited + control.increment - LAG
    return max(min(usual, _MOST_SHARE * clock.main - LAG), _SHORTEST)


def longest_for_move(clock: Clock, moves_left: int, usual: float) -> float | None:
    """What a hard move may take. None in overtime, where the usual time is all that there is, and
    any of it that is not used is lost."""
    clock = clock.begun()
    if clock.control.period and clock.main <= usual:
        return None
    spare = clock.main - usual - (0.0 if clock.control.period else _reserve(clock, moves_left))
    return min(_STRETCH * usual, usual + _SPARE_SHARE * max(spare - LAG, 0.0))


def _reserve(clock: Clock, moves_left: int) -> float:
    """With no overtime, every later move needs its lag, however long the game turns out to be."""
    return 2 * moves_left * max(LAG - clock.control.increment - clock.control.credit, 0.0)
