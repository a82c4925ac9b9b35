"""What the stage pages have in common."""

from walklens_core.folio.syntax.page import Page
from walklens_core.text.edits import change_to
from walklens_core.text.findings import Rule


class StagePage(Page):
    """A page that holds one stage's result, and may share ids with the others of its run."""

    def check_count(self, rule: Rule, key: str, count: int, because: str) -> None:
        """Warn of a scalar that vize ignores, and that printing would change to `count`."""
        if self.is_readable and (written := self.scan.value(key)) != count:
            span = self.scalar_span(key)
            # A count that is too high may be the only sign that the page was cut short.
            fix = change_to(str(count), span, safe=written < count)
            message = f"`{key}=` says {written:,}, but {because}"
            self.report(rule, span, message + self.judge_wrong_count(written, count), fixes=(fix,))
