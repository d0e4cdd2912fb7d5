"""The command line of scripts/bench."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from report import compare, peers, running, update
from report.results import load


def thread_list(text: str) -> str:
    if not re.fullmatch(r"[1-9]\d{0,2}(,[1-9]\d{0,2})*", text):
        raise argparse.ArgumentTypeError("expected thread counts such as 1,2,4")
    return ",".join(sorted(set(text.split(",")), key=int))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Measures fanout on this machine."
    )
    add = parser.add_argument
    add("--quick", action="store_true", help="smaller jobs: about three minutes in all")
    add("--filter", default=".", metavar="REGEX", help="only benchmarks whose names match")
    add("--threads", type=thread_list, metavar="LIST", help="default: 1,2,4... up to the cores")
    add("--size", choices=["smoke", "small", "large"], help="large suits 64 cores and 64 GiB")
    add(
        "--out",
        type=Path,
        default=running.ROOT / "build/results",
        metavar="DIR",
        help="default: build/results",
    )
    add("--update", action="store_true", help="keep the report's other figures, from this machine")
    add(
        "--peer",
        type=peers.parse,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help=f"time another program beside fanout; NAME has one of: {', '.join(peers.JOBS)}",
    )
    add(
        "--compare",
        nargs=2,
        type=Path,
        metavar=("OLD", "NEW"),
        help="show what changed between two runs' folders",
    )
    arguments = parser.parse_args()
    if arguments.quick and arguments.size == "large":
        parser.error("--quick conflicts with --size large")
    return arguments


def measure(arguments: argparse.Namespace) -> None:
    from report import pages  # Only here, so that --compare needs no matplotlib.

    size = "quick" if arguments.quick and arguments.size != "smoke" else arguments.size or "small"
    os.environ.update(FANOUT_BENCH_SIZE=size, FANOUT_BENCH_THREADS=arguments.threads or "")
    out: Path = arguments.out
    pages.check_folder(out)
    names = running.list_benchmarks(arguments.filter)
    if not names and not arguments.peer:
        raise running.Failure(f"no benchmark matches {arguments.filter}")
    earlier = update.earlier_run(out, size) if arguments.update else None

    watch = running.NoiseWatch()
    raced = [row for peer in arguments.peer for row in peers.races(peer, size == "smoke")]
    raw = running.run_benchmarks(arguments.filter, names)
    raw["context"].update(running.describe_machine(), size=size, **watch.report())
    raw["peers"] = raced
    if earlier:
        raw = update.merged(earlier, raw, arguments.filter)
    (out / "raw").mkdir(parents=True, exist_ok=True)
    (out / "raw/benchmarks.json").write_text(
        json.dumps(raw, separators=(",", ":")).replace("},{", "},\n{") + "\n"
    )

    run = load(out)
    pages.write(run, out)
    for warning in run.warnings():
        print(f"warning: {warning}", file=sys.stderr)
    print(f"Wrote {out / 'README.md'}")


def main() -> int:
    arguments = parse_arguments()
    try:
        if arguments.compare:
            print(compare.changes(*map(load, arguments.compare)))
        else:
            measure(arguments)
    except (running.Failure, OSError) as failure:
        print(f"scripts/bench: {failure}", file=sys.stderr)
        return 1
    return 0


sys.exit(main())
