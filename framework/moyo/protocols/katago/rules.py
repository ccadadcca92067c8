"""KataGo's rules are any mix of options. Each mix is played under the nearest of our rule sets."""

import re
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from moyo.games.go.rules import RULES, Compensation, Rules, rules_named

Bonus = Literal["0", "N-1", "N"]
BONUSES: dict[Bonus, Compensation] = {
    "0": Compensation.NONE,
    "N-1": Compensation.ALL_BUT_ONE,
    "N": Compensation.ALL,
}


class Options(BaseModel):
    """In order of how much each matters. Those left out are as in Tromp-Taylor."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    scoring: Literal["AREA", "TERRITORY"] = "AREA"
    friendlyPassOk: bool = False  # noqa: N815
    suicide: bool = True
    ko: Literal["SIMPLE", "POSITIONAL", "SITUATIONAL"] = "POSITIONAL"
    tax: Literal["NONE", "SEKI", "ALL"] = "NONE"
    hasButton: bool = False  # noqa: N815
    whiteHandicapBonus: Bonus = "0"  # noqa: N815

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

    def differences(self, rules: Rules) -> dict[str, bool]:
        """By option. The bonus is always honoured, since it can be added to komi."""
        theirs = dict(self.of(rules)) | {"whiteHandicapBonus": self.whiteHandicapBonus}
        return {name: value != theirs[name] for name, value in self}

    def nearest(self) -> Rules:
        return min(RULES.values(), key=lambda rules: [*self.differences(rules).values()])


# KataGo's own names, each as a rule set of ours and what it changes.
_OTHERS: dict[str, tuple[str, dict[str, object]]] = {
    "chineseogs": ("chinese", {}),
    "chinesekgs": ("chinese", {}),
    "bga": ("aga", {}),
    "french": ("aga", {}),
    "agabutton": ("aga", {"hasButton": True}),
    "stonescoring": ("chinese", {"tax": "ALL", "whiteHandicapBonus": "0"}),
}


def options_named(name: str) -> Options:
    ours, changes = _OTHERS.get(re.sub(r"[\s_-]", "", name.lower()), (name[:40], {}))
    return Options.of(rules_named(ours)).model_copy(update=changes)
