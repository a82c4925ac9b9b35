"""Prints views, for `show` and `diff`."""

from collections.abc import Sequence

from walklens_core.pictures.model import View
from walklens_server.cli.console import wants_colour


def write_views(format: str, title: str, views: Sequence[View]) -> None:
    if format == "text":
        from walklens_core.pictures.as_text import draw_texts

        for line in draw_texts(views, colour=wants_colour()):
            print(line.text)
    else:
        from walklens_core.pictures.as_svg import draw_html, draw_svg

        print(draw_svg(views).svg if format == "svg" else draw_html(title, views))
