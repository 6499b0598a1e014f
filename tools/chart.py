#!/usr/bin/env python3
"""Draws the README's table of speeds as docs/speed.svg."""

import html
import math
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WIDTH, ROW, PAR, DOUBLING = 760, 34, 430, 58


def rows() -> list[tuple[str, str, str]]:
    """The work, the peer and the speed."""
    text = (ROOT / "README.md").read_text().replace("`", "")
    return re.findall(r"^\| (.+) \| (.+) \| ([\d.]+) \|$", text, re.MULTILINE)


def bar(top: int, work: str, peer: str, speed: str) -> str:
    length = DOUBLING * math.log2(float(speed))
    colour = "#2f6fb5" if length >= 0 else "#c2571a"
    return (
        f'<text x="12" y="{top + 13}">{html.escape(work)}</text>'
        f'<text x="12" y="{top + 27}" font-size="11" fill="#666">against {html.escape(peer)}</text>'
        f'<rect x="{PAR + min(length, 0):.0f}" y="{top + 6}" width="{max(abs(length), 2):.0f}" height="18" fill="{colour}"/>'
        f'<text x="{PAR + max(length, 0) + 8:.0f}" y="{top + 20}">{speed}×</text>'
    )


def main() -> None:
    table = rows()
    height = ROW * (len(table) + 1) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        f'<text x="{PAR}" y="20" text-anchor="middle" fill="#666">slower ← the peer\'s speed → faster, on a log scale</text>',
        f'<path d="M{PAR} 30V{height - 6}" stroke="#999"/>',
        *(bar(ROW * (index + 1), *row) for index, row in enumerate(table)),
        "</svg>\n",
    ]
    (ROOT / "docs/speed.svg").write_text("\n".join(parts))


if __name__ == "__main__":
    main()
