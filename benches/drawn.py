"""Drawn maps of any size: rows of rooms, joined down the first column, with no arrow attached."""

import io
import zipfile
from collections.abc import Iterator

WIDTH, HEIGHT, STEP = 100, 60, 160
EMU = 12_700

Box = tuple[int, int, int, int]


def rooms(columns: int, rows: int) -> Iterator[tuple[Box, str]]:
    last = columns * rows - 1
    for n in range(last + 1):
        mark = {0: "Start", last: "Villain: Troll"}.get(n, f"Item: Gem {n}")
        yield (n % columns * STEP, n // columns * STEP, WIDTH, HEIGHT), f"Cave {n} ({mark})"


def doors(columns: int, rows: int) -> Iterator[Box]:
    for row in range(rows):
        if row:
            yield WIDTH // 2, (row - 1) * STEP + HEIGHT, 0, STEP - HEIGHT
        for column in range(columns - 1):
            yield column * STEP + WIDTH, row * STEP + HEIGHT // 2, STEP - WIDTH, 0


def drawio(columns: int, rows: int) -> bytes:
    cells = [
        f'<mxCell vertex="1" value="{text}"><mxGeometry x="{x}" y="{y}" width="{w}" height="{h}"/></mxCell>'
        for (x, y, w, h), text in rooms(columns, rows)
    ] + [
        f'<mxCell edge="1"><mxGeometry><mxPoint x="{x}" y="{y}" as="sourcePoint"/>'
        f'<mxPoint x="{x + w}" y="{y + h}" as="targetPoint"/></mxGeometry></mxCell>'
        for x, y, w, h in doors(columns, rows)
    ]
    return f"<mxGraphModel><root>{''.join(cells)}</root></mxGraphModel>".encode()


def word(columns: int, rows: int) -> bytes:
    """Only the parts that Roomwright reads."""

    def anchor(box: Box, preset: str, text: str = "") -> str:
        x, y, w, h = (length * EMU for length in box)
        return (
            f"<r><drawing><anchor><positionH><posOffset>{x}</posOffset></positionH>"
            f'<positionV><posOffset>{y}</posOffset></positionV><extent cx="{w}" cy="{h}"/><graphic><graphicData><wsp>'
            f'<spPr><prstGeom prst="{preset}"/><ln><solidFill/></ln></spPr><txbx><p><r><t>{text}</t></r></p></txbx>'
            "</wsp></graphicData></graphic></anchor></drawing></r>"
        )

    shapes = [anchor(box, "rect", text) for box, text in rooms(columns, rows)]
    shapes += [anchor(box, "line") for box in doors(columns, rows)]
    link = '<Relationship Id="a" Type="officeDocument" Target="word/document.xml"/>'
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        package.writestr("word/document.xml", f"<document><body><p>{''.join(shapes)}</p></body></document>")
    return file.getvalue()
