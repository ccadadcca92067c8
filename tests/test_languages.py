import re
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from rich.cells import cell_len

from commands import moyo
from moyo import Game
from moyo.blackboard.registry import load_registry
from moyo.language import ENGLISH, catalogue, languages, speaking

TOP = Path(__file__).parents[1]
TRANSLATED = [language for language in languages() if language != ENGLISH]


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    template = tmp_path_factory.mktemp("words") / "moyo.pot"
    sources = [TOP / folder for folder in ("framework", "helpers", "modules", "apps")]
    command = ["pybabel", "-q", "extract", "-F", TOP / "pyproject.toml", "-o", template, *sources]
    CommandLineInterface().run([str(word) for word in command])
    with template.open("rb") as file:
        return {message.id for message in read_po(file) if message.id}


def fields(words):
    return set(re.findall(r"\{\w*\}", words if isinstance(words, str) else words[-1]))


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_whole_and_up_to_date(language, messages):
    found = [message for message in catalogue(language) if message.id]
    assert {message.id for message in found} == messages
    for message in found:
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms) and not message.fuzzy, message.id
        assert fields(message.string) == fields(message.id), message.id


@pytest.mark.parametrize("game", ["go", "othello", "tafl"])
def test_every_reason_and_heading_is_marked_for_translation(game, messages):
    said = []
    for declared in load_registry(game).types.values():
        said += getattr(declared.result, "reasons", {}).values()
        said += getattr(declared.result, "notable", {}).values()
    forms = {x for words in said for x in ([words] if isinstance(words, str) else words)}
    assert forms and forms <= messages


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("rules", ["japanese", "othello", "berserk", "tablut"])
def test_rules_have_no_english_left_and_fit_the_terminal(rules, language, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    lines = moyo("rules", rules, "--lang", language).out.splitlines()
    sentences = [line for line in lines if line.startswith("- ")]
    assert sentences
    assert [line for line in sentences if re.search("[a-z]{3}", line) or cell_len(line) > 60] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_reasons_and_drawings_have_no_english_left(language):
    with Game(size=7, visits=8) as game, speaking(language):
        game.play("C4", "D4", "D5", "A7", "E4", "G7")
        analysis = game.analyse()
        said = [claim.words for claim in game.explain("D3").claims]
        assert said
        said += [analysis.drawing(name).text for name in analysis.findings]
    assert [words for words in said if re.search("[a-z]{3}", words)] == []


def test_the_terminal_speaks_the_language_asked_for():
    ran = moyo("play", "--size", 5, "--lineup", "random", "--lang", "zh-CN", typed="resign\n")
    assert "白" in ran.out and "wins" not in ran.out
    assert "choose from: en, ja, ko, zh" in moyo("play", "--lang", "tlh").err
