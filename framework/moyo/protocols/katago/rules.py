"""KataGo's rules are any mix of options. Each mix is played under the nearest of our rule sets."""

import re
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from moyo.games.go.rules import Compensation, Ko, Rules, nearest_rules, rules_named

Bonus = Literal["0", "N-1", "N"]
BONUSES: dict[Bonus, Compensation] = {
    "0": Compensation.NONE,
    "N-1": Compensation.ALL_BUT_ONE,
    "N": Compensation.ALL,
}


class Options(BaseModel):
    """Those left out are as in Tromp-Taylor."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, alias_generator=to_camel)

    scoring: Literal["AREA", "TERRITORY"] = "AREA"
    friendly_pass_ok: bool = False
    suicide: bool = True
    ko: Literal["SIMPLE", "POSITIONAL", "SITUATIONAL"] = "POSITIONAL"
    tax: Literal["NONE", "SEKI", "ALL"] = "NONE"
    has_button: bool = False
    white_handicap_bonus: Bonus = "0"

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls.model_validate(
            {
                "scoring": "TERRITORY" if rules.territory else "AREA",
                "friendlyPassOk": rules.removes_dead,
                "suicide": rules.suicide,
                "ko": rules.ko.name,
                "tax": "SEKI" if rules.territory else "NONE",
                "whiteHandicapBonus": list(BONUSES)[rules.compensation],
            }
        )

    def nearest(self) -> Rules:
        return nearest_rules(Ko[self.ko], self.scoring == "TERRITORY", self.suicide)

    def unmet(self) -> list[str]:
        """The options in which the nearest rules differ. The bonus is met by adding it to komi."""
        ours = dict(self.of(self.nearest()), white_handicap_bonus=self.white_handicap_bonus)
        return [to_camel(name) for name, value in self if value != ours[name]]


# KataGo's own names, each as a rule set of ours and what it changes.
_OTHERS: dict[str, tuple[str, dict[str, object]]] = {
    "chineseogs": ("chinese", {}),
    "chinesekgs": ("chinese", {}),
    "bga": ("aga", {}),
    "french": ("aga", {}),
    "agabutton": ("aga", {"has_button": True}),
    "stonescoring": ("chinese", {"tax": "ALL", "white_handicap_bonus": "0"}),
}


def options_named(name: str) -> Options:
    ours, changes = _OTHERS.get(re.sub(r"[\s_-]", "", name.lower()), (name[:40], {}))
    return Options.of(rules_named(ours)).model_copy(update=changes)
