"""Writes web/static/suits.css, a font of the four suit signs in the shapes that the cards have."""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib import SVGPath

from gamenight.engine.cards import SUIT_SIGNS

WEB = Path(__file__).parents[2] / "src" / "gamenight" / "web"
ONTO_THE_LINE = (37, 0, 0, -37, 20, 720)  # from a sprite's 20 units to an em of 1,000
WIDTH = 780
SHEET = """/* Made by tests/gallery/make_suit_font.py. Without it, phones draw suit signs as emoji. */
@font-face {{
  font-family: Suits;
  font-weight: 100 900;
  unicode-range: {signs};
  src: url("data:font/woff;base64,{font}");
}}
"""


def glyph(sprite):
    pen = TTGlyphPen(None)
    for shape in re.findall(r"<(?:path|circle) .*?/>", sprite):
        outline, area = RecordingPen(), AreaPen()
        SVGPath.fromstring(f"<svg>{shape}</svg>", ONTO_THE_LINE).draw(outline)
        outline.value[-1] = ("closePath", ())  # a circle is left open
        outline.replay(area)
        # Shapes that overlap must all run clockwise, or they leave holes.
        outline.replay(Cu2QuPen(pen, 1, reverse_direction=area.value > 0))
    return pen.glyph()


def font():
    sprites = dict(
        re.findall(r'"suit-(\w)"(.*)', (WEB / "templates" / "web/sprites.html").read_text("utf-8"))
    )
    glyphs = {".notdef": glyph("")} | {suit: glyph(sprites[suit]) for suit in SUIT_SIGNS}
    builder = FontBuilder(1_000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(sign): suit for suit, sign in SUIT_SIGNS.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (WIDTH, shape.xMin) for name, shape in glyphs.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Suits", "styleName": "Regular", "psName": "Suits"})
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200, usWinAscent=800, usWinDescent=200, fsType=0)
    builder.setupPost()
    builder.font.flavor = "woff"
    builder.save(file := BytesIO())
    return b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    signs = ", ".join(f"U+{ord(sign):X}" for sign in SUIT_SIGNS.values())
    (WEB / "static" / "suits.css").write_text(SHEET.format(signs=signs, font=font()), "utf-8")
