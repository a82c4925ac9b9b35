"""The fields of a remark line."""

import re

from walklens_core.folio.pages.remarks import rules
from walklens_core.folio.pages.remarks.strings import quoted
from walklens_core.folio.syntax import rules as shared
from walklens_core.folio.syntax.grammar import SOURCE_SPAN, Field
from walklens_core.folio.syntax.values import I64, TEXT, U32, Choice, Value
from walklens_core.passes.names import IDENTIFIER_FORM, as_identifier, is_identifier
from walklens_core.passes.remarks import RemarkKind
from walklens_core.text.problems import InvalidValueError
from walklens_core.text.spans import TokenKind
from walklens_core.text.wording import code

# Twenty digits are past any range here, and int() takes them in no time.
_SPAN = re.compile("@(0|[1-9][0-9]{0,19}):(0|[1-9][0-9]{0,19})")
_INTEGER = re.compile("0|-?[1-9][0-9]{0,19}")


class _Identifier(Value):
    def __init__(self, what: str, token_kind: TokenKind) -> None:
        self.what, self.token_kind = what, token_kind

    def read(self, text: str) -> str:
        if is_identifier(text):
            return text
        message = f"the {self.what} {code(text)} must be {IDENTIFIER_FORM}"
        if not text:
            message = f"the {self.what} is missing here"
        raise InvalidValueError(rules.INVALID_IDENTIFIER, message, as_identifier(text))


class _Span(Value):
    token_kind = "number"

    def read(self, text: str) -> tuple[int, int]:
        if written := _SPAN.fullmatch(text):
            start, end = int(written[1]), int(written[2])
            if start <= end <= U32.highest:
                return start, end
            message = f"the span ends at {end}, before its start at {start}"
            if max(start, end) > U32.highest:
                message = f"an offset is at most {U32.highest}"
            raise InvalidValueError(shared.INVALID_SPAN, message)
        if loose := re.fullmatch(r"@?\+?([0-9]{1,20}):\+?([0-9]{1,20})", text):
            better = self.write((int(loose[1]), int(loose[2])))
            message = f"a span has an `@`, and no `+` or leading zero; write {code(better)}"
            raise InvalidValueError(shared.INVALID_SPAN, message, better, safe=True)
        found = code(text) if text else "nothing"
        raise InvalidValueError(shared.INVALID_SPAN, f"expected a span `@start:end`, found {found}")

    def write(self, value: tuple[int, int]) -> str:
        return f"@{value[0]}:{value[1]}"


class _Argument(Value):
    """Reads what has no quotes; a string can hold spaces, so it is read from the line."""

    def read(self, text: str) -> int | bool:
        if text in ("true", "false"):
            return text == "true"
        if _INTEGER.fullmatch(text) and I64.lowest <= int(text) <= I64.highest:
            return int(text)
        if not re.fullmatch("[-+]?[0-9]+", text):
            found = code(text) if text else "nothing"
            message = f"expected a quoted string, an integer, `true` or `false`, found {found}"
            raise InvalidValueError(rules.INVALID_ARG_VALUE, message, quoted(text))
        try:
            better = str(I64.read(text))
        except InvalidValueError as error:
            raise InvalidValueError(rules.INVALID_ARG_VALUE, error.message) from None
        message = f"an integer has no `+`, leading zero or negative zero; write {code(better)}"
        # `007` may be a string that lacks its quotes.
        raise InvalidValueError(rules.INVALID_ARG_VALUE, message, better, safe=text == f"+{better}")

    def write(self, value: str | int | bool) -> str:
        return quoted(value) if isinstance(value, str) else str(value).lower()


_KINDS = {
    RemarkKind.APPLIED.value: "the optimization was made, or the fact that allows it was proved",
    RemarkKind.MISSED.value: "the optimization was weighed and refused; the arguments say why",
    RemarkKind.ANALYSIS.value: "a plain fact, with no verdict",
}

PATH = Field("", TEXT, "a source file, from the root of the repository")
STAGE = Field("", _Identifier("stage", "type"), "the stage of the pass that gave the remark")
PASS = Field("", _Identifier("pass", "function"), "the pass that gave the remark")
KIND = Field("", Choice("remark kind", _KINDS, rules.UNKNOWN_REMARK_KIND))
NAME = Field("", _Identifier("remark name", "variable"), "what the remark is about")
SPAN = Field("", _Span(), "the UTF-8 bytes that the remark is about", SOURCE_SPAN)
KEY = Field("", _Identifier("argument key", "property"))
ARGUMENT = Field("", _Argument())
