"""Whether vize takes a JavaScript expression for a constant: it names nothing from outside.

This goes by words and is no parser. Where it disagrees with a remark, the remark wins.
"""

import re

_OWN_WORDS = frozenset(
    ("true", "false", "null", "typeof", "void", "in", "instanceof", "new", "function", "return")
)
_WORDS = re.compile(
    r"""
      "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'?          # a string
    | /\*.*?(?:\*/|\Z) | //[^\n]*                        # a comment
    | \A\s*/(?:[^/\\]|\\.)++/\w*                         # a regular expression
    | `(?P<template>(?:[^`\\]|\\.)*+)`?
    | \d[\w.]*                                           # a number
    | \.\.\. | \.\s*+[\w$]+                              # a property, as against a spread
    | [{,]\s*+[\w$]++\s*+:                               # the key of an object
    | (?P<parameters>\([\w$\s,]*+\)|[\w$]++)\s*+=>
    | (?P<name>[\w$]+)
    """,
    re.VERBOSE | re.DOTALL,
)


def is_constant(expression: str) -> bool:
    known = _OWN_WORDS
    for word in _WORDS.finditer(expression):
        if word["name"] and word["name"] not in known:
            return False
        if word["parameters"]:
            known = known.union(re.findall(r"[\w$]+", word["parameters"]))
        elif word["template"]:
            inserted = re.findall(r"\$\{([^}]*)", word["template"])
            if not all(each.strip() in known or is_constant(each) for each in inserted):
                return False
    return True
