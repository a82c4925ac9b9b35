"""The integer constants of a set of C files, each worked out when it is first asked for."""

from collections.abc import Iterable
from typing import NamedTuple

from walklens_core.manifest.sources.c.expression import Number, Token, evaluate, tokens_of
from walklens_core.manifest.sources.c.file import CFile, Definition
from walklens_core.text.spans import Location

MOST_TOKENS = 500  # In one constant, after the macros in it have been pasted.
MOST_TOKENS_IN_ALL = 500_000


class Constant(NamedTuple):
    name: str
    value: int
    definition: Definition

    @property
    def location(self) -> Location:
        return self.definition.location

    @property
    def comment(self) -> str:
        return self.definition.comment


class Constants:
    """A name has no value if it uses an unknown name or itself, or is defined in two ways."""

    def __init__(self, files: Iterable[CFile]) -> None:
        self.definitions: dict[str, list[Definition]] = {}
        for file in files:
            for definition in file.definitions:
                self.definitions.setdefault(definition.name, []).append(definition)
        # What each name stands for inside another. Nothing, if it has no value.
        self._expansions: dict[str, list[Token]] = {}
        self._values: dict[str, int] = {}
        self._tokens_left = MOST_TOKENS_IN_ALL

    def value(self, name: str) -> int | None:
        if name in self.definitions and name not in self._expansions:
            self._resolve(name)
        return self._values.get(name)

    def constant(self, definition: Definition) -> Constant | None:
        value = self.value(definition.name)
        return None if value is None else Constant(definition.name, value, definition)

    def named(self, name: str) -> Constant | None:
        """With its first definition."""
        definitions = self.definitions.get(name)
        return self.constant(definitions[0]) if definitions else None

    def _resolve(self, wanted: str) -> None:
        """Depth first without recursion, since each offset may build on the one before it."""
        waiting = [wanted]
        started: dict[str, list[list[str]]] = {}
        while waiting:
            name = waiting[-1]
            if name in self._expansions:
                waiting.pop()
            elif name in started:
                self._settle(name, started[name])
            else:
                bodies = dict.fromkeys(each.body for each in self.definitions[name])
                started[name] = [tokens_of(body) for body in bodies]
                used = {token for tokens in started[name] for token in tokens}
                waiting += [
                    each for each in used if each in self.definitions and each not in started
                ]

    def _settle(self, name: str, bodies: list[list[str]]) -> None:
        self._expansions[name] = []
        expansions = [self._expanded(tokens) for tokens in bodies]
        numbers = [evaluate(tokens) for tokens in expansions]
        number = numbers[0]
        if number is None or any(each is None or each.value != number.value for each in numbers):
            return
        self._values[name] = number.value
        if all(map(_is_one_operand, expansions)):
            self._expansions[name] = [number]
        elif len(expansions) == 1:
            # C pastes a macro's text: with `A` defined as `4 + 4`, `A * 2` is 12.
            self._expansions[name] = expansions[0]

    def _expanded(self, tokens: list[str]) -> list[Token]:
        expanded: list[Token] = []
        for token in tokens:
            pasted = self._expansions.get(token) if token in self.definitions else [token]
            if not pasted or len(expanded) + len(pasted) > MOST_TOKENS:
                return []
            expanded += pasted
        self._tokens_left -= len(expanded)
        return expanded if self._tokens_left >= 0 else []


def _is_one_operand(tokens: list[Token]) -> bool:
    """Whether no operator stands outside parentheses, so that pasting it equals using its value."""
    depth = 0
    for token in tokens:
        if token == "(":
            depth += 1
        elif token == ")":
            depth -= 1
        elif not depth and not isinstance(token, Number) and not token.isalnum():
            return False
    return True
