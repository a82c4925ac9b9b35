"""`walklens explain`."""

from argparse import Namespace

from walklens_core.claims import all_rules, rule_ids
from walklens_core.language.explanation import LANGUAGE_NAMES, explain
from walklens_core.text.spelling import meant
from walklens_core.text.wording import code
from walklens_server.cli.console import say


def main(arguments: Namespace) -> int:
    if arguments.rule is None:
        for rule in sorted(all_rules(), key=lambda rule: (rule.language, rule.id)):
            print(f"{rule.id:<30}{rule.severity:<9}{LANGUAGE_NAMES[rule.language]}")
        return 0
    if text := explain(arguments.rule, all_rules()):
        print(text)
        return 0
    better = meant(arguments.rule, rule_ids())
    advice = f"did you mean {code(better)}?" if better else "`walklens explain` lists them"
    say(f"{code(arguments.rule)} is not a rule; {advice}")
    return 2
