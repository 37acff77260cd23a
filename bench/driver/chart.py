"""Draws the kernels' ratios as an SVG bar chart."""

from collections.abc import Mapping
from html import escape
from math import ceil, floor, log2
from statistics import geometric_mean

WIDTH, ROW, TOP = 640, 15, 48
LEFT, RIGHT = 130, WIDTH - 44
FASTER, SLOWER, MEAN = "#2f81f7", "#d4762c", "#1a4f9c"


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def draw(title: str, ratios: Mapping[str, float]) -> str:
    """Bars start at 1 on a logarithmic axis, so that half and twice the speed look equally far."""
    bars = [(name, ratio, FASTER if ratio >= 1 else SLOWER) for name, ratio in ratios.items()]
    bars.sort(key=lambda bar: -bar[1])
    bars.append(("geometric mean", geometric_mean(ratios.values()), MEAN))
    lowest = floor(log2(min(0.5, *ratios.values())))
    highest = ceil(log2(max(2, *ratios.values())))
    bottom = TOP + ROW * len(bars)

    def place(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (log2(ratio) - lowest) / (highest - lowest)

    shapes = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(WIDTH / 2, 18, title, "middle"),
    ]
    for tick in (2.0**power for power in range(lowest, highest + 1)):
        colour = "#555" if tick == 1 else "#ddd"
        shapes.append(f'<path d="M{place(tick):.0f} {TOP - 3}V{bottom}" stroke="{colour}"/>')
        shapes.append(text(place(tick), TOP - 8, f"{tick:g}", "middle"))
    for row, (name, ratio, colour) in enumerate(bars):
        y = TOP + ROW * row
        start, end = sorted([place(1), place(ratio)])
        shapes.append(
            f'<path d="M{start:.0f} {y + 6}H{end:.0f}" stroke="{colour}" stroke-width="11"/>'
            + text(LEFT - 8, y + 10, name, "end")
            + text(end + 4, y + 10, f"{ratio:.2f}")
        )
    header = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 8}"'
        ' font-family="sans-serif" font-size="11" fill="#222">'
    )
    return "\n".join([header, *shapes, "</svg>", ""])
