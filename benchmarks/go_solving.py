"""Wrong first moves in the public problems, and wrong answers to the owl questions.

A third of the cases, by a hash of their names, was kept aside while the guided reader was tuned.

python benchmarks/go_solving.py {problems,owl} [--with IMPL]... [--sample N] [--lineup NAME]
"""

import argparse
from collections import defaultdict
from statistics import fmean

from moyo import lab
from public_data import DATA, is_kept_aside

SUITES = {"problems": ("tsumego", "best_move"), "owl": ("regression", ("owl_attack", "owl_defend"))}


def parts_of(name):
    yield "all"
    yield "kept aside" if is_kept_aside(name) else "tuned on"
    if ".sgf" in name:
        yield name.partition(".sgf")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--with", dest="readers", action="append")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--lineup", default="default")
    args = parser.parse_args()
    folder, questions = SUITES[args.suite]
    terms = {"sample": args.sample, "lineup": args.lineup, "workers": 1}
    found = lab.compare(DATA / "go" / folder, "life_and_death", args.readers or ["guided"], **terms)
    outcomes = defaultdict(list)
    for case in found.to_data()["cases"]:
        if case["question"].startswith(questions):
            for reader, outcome in case["outcomes"].items():
                for part in parts_of(case["name"]):
                    outcomes[reader, part].append(outcome)
    for (reader, part), each in sorted(outcomes.items()):
        wrong = sum(outcome["status"] != "solved" for outcome in each)
        seconds = fmean(outcome["seconds"] for outcome in each)
        print(f"{reader:12} {part:18} {wrong:3} wrong of {len(each):3}, {seconds:.2f} s each")


if __name__ == "__main__":
    main()
