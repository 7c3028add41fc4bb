"""Fixing what browsers draw badly in latex2mathml's output, which is written for MathML 3."""

from __future__ import annotations

import re

THIN = "0.17em"
FUNCTION = "<mi>(log|ln|exp|sin|cos|tan)</mi>"
# ( [ { = or a comma
OPENER = "<mo[^>]*>&#x000(?:28|5B|7B|3D|2C);</mo>"
FIXES = {
    # "log y", not "logy"; but "log(y)".
    rf"{FUNCTION}(?=(?:<mrow>)?{OPENER})": rf'<mo lspace="{THIN}" rspace="0">\1</mo>',
    FUNCTION: rf'<mo lspace="{THIN}" rspace="{THIN}">\1</mo>',
    # A minus with nothing to its left is a sign.
    rf"({OPENER})<mo>(?=&#x02212;)": r'\1<mo form="prefix">',
    r"<m[io]>(?:~|&#x0007E;)</m[io]>(?!</mover>)": "<mo>&#x0223C;</mo>",
    r"<mo([^>]*)>(?=(?:&#x0007C;|\|)</mo>)": r'<mo\1 lspace="0" rspace="0">',
    # A hat or a bar sits close to its letter.
    r"<mover>(?=(?:<mrow>)?<mi>[^<]*</mi>(?:</mrow>)?<mo)": '<mover accent="true">',
    # Chromium does not enlarge a \big) that carries a power, so enlarge neither of the pair.
    r"<mo[^>]*minsize[^>]*>": '<mo stretchy="false">',
}


def fix_for_browsers(html: str) -> str:
    for pattern, replacement in FIXES.items():
        html = re.sub(pattern, replacement, html)
    return html
