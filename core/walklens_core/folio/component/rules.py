"""What can be wrong in a component."""

from walklens_core.text.findings import RuleBook

BOOK = RuleBook("component", across_files=True)

TEMPLATE_ERROR = BOOK.error(
    "template-error",
    "vize refused the template when it was last asked to compile this component. The message is "
    "vize's own. Only an editor shows it, since `check` compiles nothing.",
    "",
    "",
)
