"""Finds the `<template>` block of a Vue file, where no feed says where it is."""

import re
from typing import NamedTuple

# The `<div` of any tag.
TAG_OPENING = re.compile(rb"<[^\s/>]*")

_TAG = rb"(<template)(?:\s[^<>]*+)?>"
_AT_LINE_START = re.compile(rb"(?:^(?:\xef\xbb\xbf)?|</script>|</style>)" + _TAG, re.MULTILINE)
_ANYWHERE = re.compile(_TAG)


class TemplateTag(NamedTuple):
    """The opening tag. `name` is where `<template` stands, and the content starts at `end`."""

    name: tuple[int, int]
    end: int
    is_html: bool


def template_tag(file: bytes) -> TemplateTag | None:
    # A script may quote a template, but hardly without indenting it.
    tag = _AT_LINE_START.search(file) or _ANYWHERE.search(file)
    if tag is None:
        return None
    return TemplateTag(tag.span(1), tag.end(), not re.search(rb"lang=(?![\"']?html)", tag[0]))
