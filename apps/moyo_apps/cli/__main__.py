"""`python -m moyo_apps.cli` is `moyo`, for programs that are given a Python to run."""

from moyo_apps.cli import main

main()
