"""The results of a search, in KataGo's words."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate, Choice
from moyo.games.base import Position
from moyo.games.go import BLACK, GO, PASS, WHITE, Evaluator, point_name
from moyo.protocols.katago.queries import Query

Json = dict[str, Any]

_ILLEGAL = -1.0  # in the policy
_DIGITS = 6
_VIEWS = {"BLACK": BLACK, "WHITE": WHITE}


class Reporter:
    """For one position of one query. It turns the mover's figures to the client's view."""

    def __init__(self, query: Query, position: Position, first_look: Evaluator) -> None:
        self._query, self._position, self._first_look = query, position, first_look
        view = _VIEWS.get(query.override_settings.report_analysis_winrates_as, position.to_move)
        self._sign = 1 if view == position.to_move else -1
        self._points = [point for row in GO.rows(position.setup) for point in row]

    def results(
        self, choice: Choice | None, look_after: Callable[[int], Evaluator] | None = None
    ) -> Json:
        """With no choice, since every move is barred, there is only the evaluator's opinion."""
        query, first_look = self._query, self._first_look
        candidates = self._candidates(choice) if choice else []
        infos = [self._move_info(each, order) for order, each in enumerate(candidates)]
        if query.include_moves_ownership and look_after:
            for info, candidate in zip(infos, candidates, strict=True):
                info["ownership"] = self._ownership(-look_after(candidate.move).ownership)
        best = candidates[0] if candidates else self._unsearched(PASS)
        root = self._figures(best) | {
            "currentPlayer": GO.side_name(self._position.to_move)[0],
            "visits": 1 + sum(candidate.visits for candidate in candidates),
            "rawWinrate": self._share(first_look.win_rate),
            "rawLead": self._lead(first_look.score),
        }
        results: Json = {"moveInfos": infos, "rootInfo": root}
        if query.include_ownership:
            owned = (
                first_look.ownership if not choice or choice.ownership is None else choice.ownership
            )
            results["ownership"] = self._ownership(owned)
        if query.include_policy:
            legal, policy = set(self._position.legal_moves()), _finite(first_look.policy).tolist()
            results["policy"] = [
                float(f"{policy[move]:.{_DIGITS}g}") if move in legal else _ILLEGAL
                for move in (*self._points, PASS)
            ]
        return results

    def _candidates(self, choice: Choice) -> list[Candidate]:
        return list(choice.candidates) or [self._unsearched(max(choice.move, PASS))]

    def _unsearched(self, move: int) -> Candidate:
        look = self._first_look
        return Candidate(move, 0, look.win_rate, look.score, prior=float(look.policy[move]))

    def _move_info(self, candidate: Candidate, order: int) -> Json:
        line = (candidate.line or (candidate.move,))[: 1 + self._query.longest_line]
        return self._figures(candidate) | {
            "move": point_name(candidate.move),
            "order": order,
            "visits": candidate.visits,
            "edgeVisits": candidate.visits,
            "prior": _rounded(candidate.prior),
            "lcb": self._share(candidate.lower_bound),
            "scoreMean": self._lead(candidate.score),
            "pv": [point_name(move) for move in line],
        }

    def _figures(self, candidate: Candidate) -> Json:
        win_rate, lead = self._share(candidate.win_rate), self._lead(candidate.score)
        return {
            "winrate": win_rate,
            "scoreLead": lead,
            "scoreSelfplay": lead,
            "scoreStdev": _rounded(candidate.score_spread),
            "utility": _rounded(2 * win_rate - 1),
        }

    def _share(self, share: float) -> float:
        return _rounded(share if self._sign > 0 else 1 - share)

    def _lead(self, lead: float) -> float:
        return _rounded(self._sign * lead)

    def _ownership(self, owned: NDArray[np.float32]) -> list[float]:
        values: list[float] = (
            (self._sign * _finite(owned[self._points])).clip(-1, 1).round(_DIGITS // 2).tolist()
        )
        return values


def _finite(values: NDArray[np.float32]) -> NDArray[np.float64]:
    """JSON has no NaN, and a plugin's evaluator may give one."""
    return np.nan_to_num(values.astype(np.float64))


def _rounded(value: float) -> float:
    return round(float(value), _DIGITS) if math.isfinite(value) else 0.0
