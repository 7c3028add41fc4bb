"""Markdown and maths as inert HTML that needs no script and no network."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from betahat.checker.verdict import Outcome, Verdict
from betahat.notebook import cards
from betahat.output.maths import fix_for_browsers

MATH_TAGS = """math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder
    munderover mtable mtr mtd mstyle mpadded mphantom menclose"""
MATH_ATTRIBUTES = """display displaystyle mathvariant stretchy accent fence form linethickness
    columnalign lspace rspace minsize maxsize"""
LONGEST_FORMULA = 2_000
TABLE_CELL = "padding:2px 10px;border:1px solid #8886"

_BRACKETED = re.compile(r"\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]", re.S)
_PRODUCT = re.compile(r"(?<=[\w)\]])\*{1,2}(?=[\w(\[])")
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


def _as_typed(state: Any, silent: bool) -> bool:
    """People write X*beta for a product, and \\(x\\) for a formula."""
    if formula := _BRACKETED.match(state.src, state.pos):
        if not silent:
            kind = "math_inline" if formula[1] else "math_inline_double"
            state.push(kind, "math", 0).content = formula[1] or formula[2]
        state.pos = formula.end()
    elif product := _PRODUCT.match(state.src, state.pos):
        state.pending += "" if silent else product[0]
        state.pos = product.end()
    return bool(formula or product)


@cache
def _parser(allow_html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": allow_html, "breaks": not allow_html}).enable(
        "table"
    )
    if not allow_html:
        parser.add_render_rule("image", _picture_address)
        parser.inline.ruler.before("escape", "as_typed", _as_typed)
    prices_are_not_maths = {"allow_space": False, "allow_digits": False}
    return parser.use(
        dollarmath_plugin, double_inline=True, renderer=_formula, **prices_are_not_maths
    )


@lru_cache(maxsize=128)
def _clean(markdown: str) -> str:
    """Cached because a rubric's words are on every student's page."""
    return _cleaner.clean(_parser(False).render(markdown))


def students_text(markdown: str, pictures: Mapping[str, str] = {}) -> Markup:
    """Whatever HTML someone typed is shown as they typed it. `pictures` are those they pasted."""

    def picture(found: re.Match[str]) -> str:
        if found[1] not in pictures:
            return f"[A picture that is not in the notebook: {found[1]}]"
        return f'<img src="{pictures[found[1]]}" alt="A pasted picture" style="max-width:100%">'

    html = re.sub(r"<samp>([^<]*)</samp>", picture, _clean(markdown))
    return Markup(re.sub(r"<(t[dh])\b", rf'<\1 style="{TABLE_CELL}"', html))


def _picture_address(self: Any, tokens: Any, at: int, *_: Any) -> str:
    """Markdown cannot make a `samp`, so one marks a picture's place until the HTML is clean."""
    return f"<samp>{escape(tokens[at].attrGet('src')[:200])}</samp>"


@lru_cache(maxsize=512)
def course_text(markdown: str) -> Markup:
    return Markup(_parser(True).render(markdown))


def verdict_html(verdict: Verdict) -> Markup:
    """A verdict's card, without advice that can be followed only in a notebook."""
    if verdict.outcome is Outcome.UNATTEMPTED and not verdict.crash:
        verdict = replace(verdict, message="No answer was found.")
    return Markup(cards.verdict_card(verdict).html)


def _number(value: float | None) -> str:
    return "–" if value is None else f"{round(value, 2):g}"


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
        course_text=course_text,
        card=verdict_html,
        number=_number,
        points=lambda line: f"{_number(line.score)} / {_number(line.question.points)}",
    )
    return environment
