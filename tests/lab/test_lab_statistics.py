import math

import numpy as np
import pytest

from moyo.errors import MoyoError
from moyo.lab.statistics import Sprt, elo, expected_score, paired_p_value, ratings, score, wilson


def pairs_played(chance, lead, count, bias=0.0):
    """Mean scores of pairs whose openings give one colour `bias` Elo."""
    odds = [expected_score(lead + bias), expected_score(lead - bias)]
    return (chance.random((count, 2)) < odds).mean(1).tolist()


def tallied(scores):
    return {value: scores.count(value) for value in set(scores)}


def test_wilson_intervals_have_the_textbook_values():
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_the_paired_test_is_the_exact_binomial_one():
    assert paired_p_value(1, 9) == pytest.approx(2 * 11 / 1024)
    assert paired_p_value(0, 0) == paired_p_value(7, 7) == 1
    assert paired_p_value(5000, 5400) < 1e-3


def test_a_perfect_score_has_only_a_lower_bound_which_grows_with_the_games():
    few, many = elo({1.0: 2}), elo({1.0: 20})
    assert few.value == few.high == many.high == math.inf
    assert few.low < 0 < 300 < many.low < 400
    assert elo({0.0: 20}) == pytest.approx((-math.inf, -math.inf, -many.low))


def test_pairs_that_all_split_do_not_prove_equality():
    assert elo({0.5: 20}).high > 30


@pytest.mark.parametrize(("lead", "count", "bias"), [(0, 20, 0), (300, 20, 0), (40, 100, 300)])
def test_intervals_cover_the_true_score_nineteen_times_in_twenty(lead, count, bias):
    chance, truth = np.random.default_rng(1), expected_score(lead + bias) / 2
    truth += expected_score(lead - bias) / 2
    found = [score(tallied(pairs_played(chance, lead, count, bias))) for _ in range(200)]
    assert 0.92 <= np.mean([each.low <= truth <= each.high for each in found]) <= 0.995


@pytest.mark.parametrize(("lead", "wrong"), [(0, "H1"), (150, "H0")])
def test_the_sprt_errs_no_more_than_it_says(lead, wrong):
    chance, test, verdicts = np.random.default_rng(2), Sprt(0, 150), []
    for _ in range(600):
        pairs = {}
        while not (verdict := test.verdict(pairs)):
            [value] = pairs_played(chance, lead, 1)
            pairs[value] = pairs.get(value, 0) + 1
        verdicts.append(verdict)
    assert 0.02 < verdicts.count(wrong) / len(verdicts) < 0.075


def test_ratings_recover_the_gaps_of_a_round_robin():
    chance, truth = np.random.default_rng(3), [150, 0, -150]
    results = {
        (a, b): tallied(pairs_played(chance, truth[a] - truth[b], 500))
        for a, b in ((0, 1), (0, 2), (1, 2))
    }
    for rating, true in zip(ratings(3, results), truth, strict=True):
        assert rating.low < true < rating.high < rating.low + 40


def test_a_player_who_never_lost_has_no_upper_rating():
    best, middle, _ = ratings(3, {(0, 1): {1.0: 5}, (0, 2): {1.0: 5}, (1, 2): {0.5: 5}})
    assert best.low > 0 and best.high == math.inf > middle.high


@pytest.mark.parametrize("text", ["", "5", "10,0", "0,nan", "0,5,0,0.1", "0,5,.1,.1,1", "a,b"])
def test_a_bad_sprt_is_refused(text):
    with pytest.raises(MoyoError, match="ELO0,ELO1"):
        Sprt.parse(text)
