import os
import signal
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest
from fake_engine import serve

from moyo.errors import MoyoError
from moyo.protocols.conversation import (
    EngineConfused,
    EngineDied,
    EngineHung,
    EngineRefused,
)
from moyo.protocols.gtp.controller import Controller


def ends(pid):
    for _ in range(500):
        try:
            if psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def test_an_engine_introduces_itself_and_is_asked_to_quit(fakes):
    with Controller(fakes.command("undo=")) as engine:
        assert (engine.name, engine.version) == ("Fake", "1.0")
        assert "undo" in engine.commands and psutil.pid_exists(engine.pid)
    assert fakes.heard()[-1] == "quit"


def test_closing_leaves_no_process_or_descriptor(fakes):
    me = psutil.Process()
    before = (me.children(), me.num_fds())
    Controller(fakes.command()).close()
    with pytest.raises(EngineDied):
        Controller("no-such-engine")
    time.sleep(0.1)  # stderr is closed by its own thread
    assert set(me.children()) <= set(before[0]) and me.num_fds() <= before[1]


def test_a_refusal_leaves_the_engine_running(fakes):
    with Controller(fakes.command("undo=?cannot undo")) as engine:
        with pytest.raises(EngineRefused) as refusal:
            engine.send("undo")
        assert refusal.value.reason == "cannot undo"
        assert engine.send("name") == "Fake"


def test_junk_crlf_and_a_loud_stderr_do_no_harm(fakes):
    with Controller(fakes.command("talk=chatter")) as engine:
        assert [engine.send("talk"), engine.send("name")] == ["one\ntwo", "Fake"]


def test_a_death_is_noticed_though_a_child_keeps_the_pipes_open(fakes):
    with Controller(fakes.command("genmove=die", "child=spawn"), timeout=30) as engine:
        child = engine.send("child")
        with pytest.raises(EngineDied, match=r"(?s)'genmove b' \(exit code 3\).*out of cheese"):
            engine.send("genmove b")
        assert ends(child)
        with pytest.raises(EngineDied, match="no longer running"):
            engine.send("name")


@pytest.mark.parametrize("fault", ["hang", "babble"])
def test_a_hung_engine_is_ended_with_its_children(fakes, fault):
    engine = Controller(fakes.command(f"genmove={fault}", "near=spawn", "far=detach"))
    family = [engine.pid, engine.send("near"), engine.send("far")]
    with pytest.raises(EngineHung, match=r"no answer to 'genmove b' in 0\.1 s"):
        engine.send("genmove b", 0.1)
    assert all(map(ends, family))


def test_a_detached_child_does_not_outlive_a_polite_quit(fakes):
    with Controller(fakes.command("far=detach")) as engine:
        child = engine.send("far")
    assert ends(child)


def test_an_endless_reply_is_cut_off(fakes):
    with pytest.raises(EngineConfused, match="more than 4 MB"):
        Controller(fakes.command("name=flood"))


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_the_engine_does_not_outlive_its_controller(fakes, blow):
    script = (
        "import signal, sys; from moyo.protocols.gtp.controller import Controller\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "engine = Controller(sys.argv[1])\n"
        "print(engine.pid, engine.send('child'), flush=True); engine.send('genmove b')"
    )
    words = [sys.executable, "-c", script, fakes.command("child=spawn", "genmove=hang")]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        engine, child = owner.stdout.readline().split()
        os.kill(owner.pid, blow)
    assert ends(engine) and ends(child)


def test_a_command_never_meets_a_shell(fakes):
    with Controller(fakes.command() + " name=$HOME;x") as engine:
        assert engine.name == "$HOME;x"
        with pytest.raises(MoyoError, match="not one GTP command"):
            engine.send("name\nquit")


@pytest.mark.parametrize(
    ("command", "cause"),
    [("", "empty"), ("no-such-engine", "No such file"), ("a 'b", "quotation"), ("tcp://", "PORT")],
)
def test_a_bad_command_is_named(command, cause):
    with pytest.raises(EngineDied, match=f"cannot start the engine.*{cause}"):
        Controller(command)


@pytest.mark.parametrize("scheme", ["tcp://", ""])
def test_an_engine_is_reached_over_tcp(scheme):
    def answer_once():
        with listener.accept()[0] as peer, peer.makefile() as requests:
            serve(requests, lambda text: peer.sendall(text.encode()), len, {})

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_once, daemon=True).start()
        with Controller(f"{scheme}127.0.0.1:{listener.getsockname()[1]}") as engine:
            assert (engine.name, engine.pid) == ("Fake", None)
            engine.send("quit")
            with pytest.raises(EngineDied, match="closed the connection"):
                engine.send("name")
