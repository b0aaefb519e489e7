import subprocess
import sys
from importlib import import_module

NAMES = (
    "requests",
    "browser",
    "course",
    "frames",
    "sockets",
    "matches",
    "growth",
    "floods",
    "replay",
    "coach",
    "scale",
    "upgrade",
    "simulation",
    "simulator",
    "planners",
)


def row(figure):
    bar, met = "", ""
    if figure.at_most is not None:
        bar, met = f"{figure.at_most:,} or less", figure.value <= figure.at_most
    if figure.at_least is not None:
        bar, met = f"{figure.at_least:,} or more", figure.value >= figure.at_least
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
    verdict = {True: "yes", False: "**no**", "": ""}[met]
    return f"| {figure.measure} | {f'{value} {figure.unit}'.strip()} | {bar} | {verdict} |"


def main(names):
    if names[:1] == ["--rows"]:
        for figure in import_module(f"tests.benchmarks.{names[1]}").run():
            print(row(figure), flush=True)
        return
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from {', '.join(NAMES)}.")
    print("| Measure | Figure | Bar | Met |\n|---|---|---|---|", flush=True)
    for name in names or NAMES:
        # A process each, so that none inherits another's caches or settings.
        subprocess.run([sys.executable, "-m", "tests.benchmarks", "--rows", name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
