"""Draws docs/speed.svg from the table "Against other libraries" in docs/performance.md."""
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTH, LEFT, LONGEST_BAR, TOP, ROW = 760, 215, 360, 48, 27


def speed_ups():
    """(ratio, workload, other library) for each workload's first row, the largest first."""
    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    section = page.split("## Against other libraries\n")[1].split("\n#")[0]
    table = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")]
    rows = [(float(theirs) / float(ours), workload.strip(), other.strip())
            for workload, ours, _, other, theirs, _ in table[2:] if workload.strip()]
    return sorted(rows, reverse=True)


def draw(rows):
    scale = LONGEST_BAR / rows[0][0]
    bottom = TOP + ROW * len(rows)
    # The chart has its own background, so it reads the same on a light page and a dark one.
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 32}" '
           f'viewBox="0 0 {WIDTH} {bottom + 32}" font-family="sans-serif" font-size="13" '
           'fill="#1f2328">')
    yield '<rect width="100%" height="100%" rx="8" fill="#f6f8fa"/>'
    yield ('<text x="20" y="29" font-size="15" font-weight="bold">'
           'Speed of statespace over the fastest other library timed, on one core</text>')
    for i, (ratio, workload, other) in enumerate(rows):
        y = TOP + ROW * i
        yield f'<text x="{LEFT - 10}" y="{y + 14}" text-anchor="end">{escape(workload)}</text>'
        yield f'<rect x="{LEFT}" y="{y}" width="{ratio * scale:.1f}" height="19" fill="#3b82d6"/>'
        yield (f'<text x="{LEFT + ratio * scale + 8:.1f}" y="{y + 14}">'
               f'<tspan font-weight="bold">{ratio:.1f}×</tspan>'
               f'<tspan dx="8" fill="#59636e">{escape(other)}</tspan></text>')
    even = f"{LEFT + scale:.1f}"
    yield f'<path d="M{even} {TOP - 5}V{bottom}" stroke="#1f2328" stroke-dasharray="3 3"/>'
    yield f'<text x="{even}" y="{bottom + 16}" text-anchor="middle">equal speed</text>'
    yield "</svg>\n"


(DOCS / "speed.svg").write_text("\n".join(draw(speed_ups())), encoding="utf-8")
