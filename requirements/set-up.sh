# Sourced by ./run and ./check. `set_up NAME` makes .venv hold the pins in requirements/NAME.txt.
set_up() {
    pins="requirements/$1.txt"
    stamp="$root/.venv/installed-for-$1"
    wanted="$(cat "$root/pyproject.toml" "$root/$pins" | cksum) $root"
    if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
        return
    fi
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "moyo: python3 must be version 3.11 or later" >&2
        exit 2
    fi
    echo "moyo: installing into $root/.venv (first use only)" >&2
    (
        cd "$root"
        [ -x .venv/bin/pip ] || python3 -m venv .venv
        .venv/bin/python -m pip install --quiet --requirement "$pins"
        .venv/bin/python -m pip install --quiet --no-deps --no-build-isolation --editable .
    ) >&2 </dev/null
    echo "$wanted" >"$stamp"
}
