"""Markdown and maths as inert HTML that needs no script and no network."""

from __future__ import annotations

from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from betahat.notebook import cards
from betahat.output.maths import fix_for_browsers

MATH_TAGS = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder
    munderover mtable mtr mtd mstyle mpadded mphantom menclose"""
MATH_ATTRIBUTES = """display displaystyle mathvariant stretchy accent fence form linethickness
    columnalign lspace rspace minsize maxsize"""
LONGEST_FORMULA = 2_000

_cleaner = nh3.Cleaner(
    tags=(nh3.ALLOWED_TAGS | set(MATH_TAGS.split())) - {"img"},
    attributes={"*": set(MATH_ATTRIBUTES.split()), "a": {"href"}, "mspace": {"width"}},
)


def _formula(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    try:
        if len(latex) <= LONGEST_FORMULA:
            return fix_for_browsers(
                convert(latex, display="block" if options["display_mode"] else "inline")
            )
    except Exception:  # The converter has no common error type, and students mistype LaTeX.
        pass
    return f"<code>{escape(latex)}</code>"


@cache
def _parser(allow_html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": allow_html}).enable("table")
    prices_are_not_maths = {"allow_space": False, "allow_digits": False}
    return parser.use(
        dollarmath_plugin, double_inline=True, renderer=_formula, **prices_are_not_maths
    )


def students_text(markdown: str) -> Markup:
    """Whatever HTML someone typed is shown as they typed it."""
    return Markup(_cleaner.clean(_parser(False).render(markdown)))


@lru_cache(maxsize=512)
def course_text(markdown: str) -> Markup:
    return Markup(_parser(True).render(markdown))


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("betahat.output"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        students_text=students_text,
        inline=lambda words: Markup(cards.inline(words)),
        card=lambda verdict: Markup(cards.verdict_card(verdict).html),
        number=lambda value: f"{round(value, 2):g}",
    )
    return environment
