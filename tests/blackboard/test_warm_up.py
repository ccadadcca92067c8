import logging

import pytest

from moyo import Engine, Lineup
from moyo.blackboard.call import Call


@pytest.mark.parametrize("name", ["default", "classic"])
def test_preparing_runs_every_module_that_asks_for_it(name, monkeypatch, caplog):
    ran, compute, lineup = set(), Call.compute, Lineup.load(name)

    def noted(call, terms):
        ran.add(call.module.label)
        return compute(call, terms)

    monkeypatch.setattr(Call, "compute", noted)
    with caplog.at_level(logging.DEBUG, "moyo"), Engine(lineup) as engine:
        engine.prepare()
    modules = lineup.graph.modules.values()
    assert ran >= {module.label for module in modules if module.implementation.warm_up}
    assert "warming up stopped" not in caplog.text
