"""What the primitives of `areas` compile to. `moyo.kernels.lowering` describes the form."""

from typing import Any

from moyo.kernels.lowering import Instruction, shuffle

_DIRECTIONS = ((0, 1), (0, -1), (-1, 0))
_LEAPS = (1, 2, 4, 8, 16)  # a fill doubles its reach with each


def _moved(builder: Any, area: Any, files: int, ranks: int) -> Any:
    lanes = area.type.count
    if ranks:
        sources = [row - ranks if 0 <= row - ranks < lanes else lanes for row in range(lanes)]
        return shuffle(builder, area, area.type(None), sources)
    return (builder.shl if files > 0 else builder.lshr)(area, area.type([abs(files)] * lanes))


def load_within(_masks: Any, _start: Any, board: Any) -> Instruction:
    def emit(builder: Any, data: Any, start: Any, squares: Any) -> Any:
        address = builder.bitcast(builder.gep(data, [start]), board.llvm.as_pointer())
        return builder.and_(builder.load(address, align=1), squares)

    return board, emit


def up(area: Any) -> Instruction:
    return area, lambda builder, value: _moved(builder, value, 0, 1)


def down(area: Any) -> Instruction:
    return area, lambda builder, value: _moved(builder, value, 0, -1)


def slides(pieces: Any, _free: Any) -> Instruction:
    """A Kogge-Stone fill in three directions. In the fourth, an addition carries along the rank."""

    def emit(builder: Any, starts: Any, free: Any) -> Any:
        first = builder.and_(_moved(builder, starts, 1, 0), free)
        reached = builder.or_(builder.xor(builder.add(free, first), free), first)
        for files, ranks in _DIRECTIONS:
            filled, open_run = starts, free
            for leap in (leap for leap in _LEAPS if leap < starts.type.count):
                step = files * leap, ranks * leap
                filled = builder.or_(filled, builder.and_(open_run, _moved(builder, filled, *step)))
                open_run = builder.and_(open_run, _moved(builder, open_run, *step))
            reached = builder.or_(reached, _moved(builder, filled, files, ranks))
        return builder.and_(reached, free)

    return pieces, emit
