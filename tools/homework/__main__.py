"""The two homework commands: ``python -m tools.homework release`` and ``... grade``."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "notebooks" / "assignments"
SECONDS = 20


def parser() -> argparse.ArgumentParser:
    both = argparse.ArgumentParser(add_help=False)
    both.add_argument("course", type=Path, help="your private folder for this class")
    both.add_argument(
        "--seconds", type=int, default=SECONDS, help="time allowed for a cell (%(default)s)"
    )
    top = argparse.ArgumentParser(prog="python -m tools.homework")
    commands = top.add_subparsers(dest="command", required=True)

    release = commands.add_parser("release", parents=[both], help="write the student versions")
    release.add_argument("--seed", type=int, required=True, help="chooses the data")
    release.add_argument(
        "--source",
        type=Path,
        default=SAMPLES,
        help="a source notebook or a folder of them (the book's public samples)",
    )

    grade = commands.add_parser("grade", parents=[both], help="run and mark students' notebooks")
    grade.add_argument("submissions", type=Path, help="a file or a folder for each student")
    grade.add_argument("--out", type=Path, help="a new folder for the results (COURSE/marks)")
    return top


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if find_spec("nbgrader") is None:
        sys.exit('Homework needs nbgrader. In the checkout, run: pip install -e ".[homework]"')
    from .grade import grade
    from .release import release

    try:
        if options.seconds < 1:
            raise ValueError("--seconds must be at least 1.")
        if options.command == "release":
            for path in release(options.source, options.course, options.seed, options.seconds):
                print(f"Hand out {path}")
            print(f"Keep {options.course / 'key'} private: grading needs it.")
            if options.source.resolve().is_relative_to(SAMPLES.resolve()):
                print("These are the book's samples, and their solutions are public.")
        else:
            out = options.out or options.course / "marks"
            table = grade(options.course, options.submissions, out, options.seconds)
            print(f"Wrote {table}. The written answers await your marks.")
    except (ValueError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
