"""QUDA's figures that scripts/benchmark compares with, and the plot of that comparison."""

from dataclasses import dataclass
from pathlib import Path

LATTICES = ["16^3x32", "32^3x64"]
CARDS = ["H100", "H200"]

# QUDA's figures, for each card and within it each lattice. Hopping terms are in microseconds.
QUDA_HOPPING = {
    ("wilson", "double", 12): [32.4, 482.9, 27.0, 387.0],
    ("wilson", "single", 18): [19.7, 300.8, 13.7, 235.4],
    ("wilson", "single", 12): [12.7, 230.8, 13.4, 185.2],
    ("wilson", "single", 8): [12.2, 196.4, 11.5, 161.8],
    ("wilson", "half", 12): [12.0, 129.3, 12.6, 121.1],
    ("wilson", "half", 8): [12.6, 136.6, 12.5, 133.7],
    ("staggered", "single", 18): [13.8, 230.7, 12.5, 171.8],
    ("staggered", "single", 12): [9.4, 164.3, 12.8, 126.9],
    ("staggered", "half", 12): [8.7, 90.0, 12.6, 73.7],
}

REAL_FIELD = "generate --lattice 32^3x64 --beta 6.0 --thermalize 600 --sweeps 10"
CLOVER = "--action clover --csw 1.769"
# On an H100, by quark and solver: seconds a source (iterations).
REAL_SOLVES = {
    ("--kappa 0.156", "auto"): "",
    ("--kappa 0.156", "bicgstab"): "0.68 (525)",
    ("--kappa 0.156", "multigrid"): "",
    ("--kappa 0.156", "auto --propagator"): "",
    ("--kappa 0.156", "bicgstab --propagator"): "",
    ("--kappa 0.156", "multigrid --propagator"): "",
    (f"{CLOVER} --kappa 0.1324", "multigrid"): "",
    (f"{CLOVER} --kappa 0.1346", "auto"): "",
    (f"{CLOVER} --kappa 0.1346", "bicgstab"): "0.79 (504)",
    (f"{CLOVER} --kappa 0.1346", "multigrid"): "0.29 (22)",
    (f"{CLOVER} --kappa 0.1346", "auto --propagator"): "",
    (f"{CLOVER} --kappa 0.1346", "bicgstab --propagator"): "",
    (f"{CLOVER} --kappa 0.1346", "multigrid --propagator"): "0.25",
    (f"{CLOVER} --kappa 0.1351", "auto"): "",
    (f"{CLOVER} --kappa 0.1351", "multigrid"): "3.6 (118)",
    (f"{CLOVER} --kappa 0.1351", "auto --propagator"): "",
}


@dataclass
class SolveRow:
    problem: str
    options: str
    precision: str
    quda_milliseconds: list[float]
    quda_iterations: list[int]

    @property
    def label(self) -> str:
        return f"{self.problem}, {self.precision}"


def wilson_row(
    kappa: float, solver: str, precision: str, milliseconds: list[float], iterations: list[int]
) -> SolveRow:
    return SolveRow(
        f"Wilson, kappa {kappa}, {solver}",
        f"--kappa {kappa} --solver {solver.lower()}",
        precision,
        milliseconds,
        iterations,
    )


SOLVES = [
    wilson_row(0.13, "CG", "single", [9.3, 118.7, 9.3, 93.2], [53, 54, 53, 54]),
    wilson_row(0.13, "CG", "half", [8.5, 87.5, 9.6, 72.3], [53, 54, 53, 54]),
    wilson_row(0.13, "BiCGStab", "half", [4.3, 40.3, 4.6, 32.5], [21, 22, 21, 22]),
    wilson_row(0.15, "CG", "single", [26.0, 450.5, 25.6, 354.4], [205, 287, 205, 287]),
    wilson_row(0.15, "CG", "half", [22.6, 290.0, 25.6, 244.8], [205, 287, 205, 287]),
    wilson_row(0.15, "BiCGStab", "half", [13.0, 123.5, 14.7, 101.9], [89, 99, 89, 98]),
    SolveRow(
        "staggered, mass 0.02, CG",
        "--action staggered --mass 0.02",
        "half",
        [44.9, 335.6, 50.0, 284.3],
        [803, 1125, 803, 1125],
    ),
]


def draw_speedups(speedups: list[tuple[str, list[float]]], renderer: str, path: Path) -> None:
    left, top, unit, pitch = 250, 56, 150, 34
    colours = ["#0072b2", "#e69f00"]
    bottom = top + pitch * len(speedups)
    width = left + 60 + round(unit * max(2, *(max(values) for _, values in speedups)))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 24}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="8" y="20" font-size="14">Time to solution: speed over QUDA, {renderer}</text>',
    ]
    for n, (lattice, colour) in enumerate(zip(LATTICES, colours)):
        parts.append(f'<text x="{left + 80 * n}" y="44" fill="{colour}">{lattice}</text>')
    for row, (label, values) in enumerate(speedups):
        y = top + pitch * row
        parts.append(f'<text x="{left - 8}" y="{y + 17}" text-anchor="end">{label}</text>')
        for n, (value, colour) in enumerate(zip(values, colours)):
            end = left + unit * max(value, 1)
            parts.append(
                f'<rect x="{left}" y="{y + 13 * n}" width="{unit * value:.1f}" height="12" '
                f'fill="{colour}"/><text x="{end + 4:.1f}" y="{y + 13 * n + 10}">{value:.2f}</text>'
            )
    parts.append(f'<path d="M{left + unit} {top - 4}V{bottom}" stroke="black"/>')
    parts.append(f'<text x="{left + unit}" y="{bottom + 14}" text-anchor="middle">QUDA</text>')
    path.write_text("\n".join(parts) + "\n</svg>\n")
