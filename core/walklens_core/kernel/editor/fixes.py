"""Fixes for an opt. Each is replayed before it is offered."""

from collections.abc import Iterator, Mapping
from itertools import islice

from walklens_core.kernel import opt_rules, rules
from walklens_core.kernel.editor.legal_opts import divisors_near, useful
from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.opts import Int, Opt, Swap
from walklens_core.kernel.replay.run import apply, counted_places, schedulers_that_accept
from walklens_core.kernel.replay.state import Step
from walklens_core.kernel.syntax.layout import LAYOUT
from walklens_core.text.edits import Edit, Fix, change_to, replace
from walklens_core.text.findings import Rule
from walklens_core.text.spans import Span, on_line

_AMOUNT_RULES = (
    opt_rules.NOT_DIVISIBLE,
    opt_rules.UPCAST_TOO_WIDE,
    opt_rules.UNROLL_TOO_WIDE,
    opt_rules.THREAD_TOO_MANY,
    opt_rules.GROUP_SHARED_LIMIT,
    opt_rules.AMOUNT_ZERO,
)
_TC_RULES = opt_rules.TC_NOT_DIVISIBLE, opt_rules.TC_NO_CORE, opt_rules.TC_PAD_FAILED
_FOR_REDUCTIONS = {opt_rules.UPCAST_AXIS_TYPE: "UNROLL", opt_rules.LOCAL_AXIS_TYPE: "GROUP"}


def opt_fixes(page: KernelPage, line: int, step: Step, rule: Rule) -> Iterator[Fix]:
    """The fixes for a finding on an opt.

    None is safe, since each gives another schedule than the one written.
    """
    span = page.span(line)
    for other in islice(useful(step.kernel, step.before, _alternatives(step, rule)), 1):
        yield change_to(str(other.opt), span, safe=False)
    if rule is opt_rules.NOT_DIVISIBLE and (padding := _padding(step)):
        text = f"{padding}{page.source.newline}{page.source.lines[line][: span.start]}"
        place = on_line(line, span.start, span.start)
        yield replace(f"Insert {padding} before it", place, text, safe=False)
    if (step.is_illegal and page.is_readable) or rule is rules.TC_AXIS_IGNORED:
        for scheduler in reversed(schedulers_that_accept(step.kernel, page.opts)):
            edits = tuple(set_scalars(page, {"scheduler": scheduler.id}))
            yield Fix(f"Set scheduler={scheduler.id}", edits, safe=False)
    if rule is rules.NO_EFFECT:
        is_last = line == len(page.source.lines) - 1
        whole = span if is_last else Span(line, 0, line + 1, 0)
        yield replace(f"Remove {step.opt}", whole, "", safe=False)


def set_scalars(page: KernelPage, values: Mapping[str, str]) -> Iterator[Edit]:
    """The edits that give scalars these values. A new one goes where `fmt` would put it."""
    scalars = page.scan.scalars
    keys = list(LAYOUT.scalars)
    for key in sorted(values, key=keys.index):
        text = f"{key}={values[key]}"
        if key not in scalars:
            earlier = keys[: keys.index(key)]
            ends = [scalars[other].line + 1 for other in earlier if other in scalars]
            line = max(ends, default=page.opening.body)
            yield Edit(on_line(line, 0, 0), text + page.source.newline)
        elif page.scan.lines[scalars[key].line] != text:
            yield Edit(page.span(scalars[key].line), text)


def _alternatives(step: Step, rule: Rule) -> Iterator[Opt]:
    """What may have been meant, the likeliest first."""
    opt, axes = step.opt, step.before.axes
    if rule in _AMOUNT_RULES and (size := step.axis.size):
        for amount in divisors_near(size, opt.amount or size):
            yield opt._replace(arg=Int(amount))
    elif rule is opt_rules.ARG_KIND and opt.op == "SWAP" and isinstance(opt.arg, Int):
        yield opt._replace(arg=Swap(opt.amount))
    elif rule is opt_rules.AXIS_MISSING:
        yield from (opt._replace(axis=index) for index in range(len(axes)))
    elif rule is opt_rules.AXIS_OUT_OF_RANGE:
        # The usual slip is to count all axes for an opt that counts only some.
        places = counted_places(opt.op, axes)
        yield from (opt._replace(axis=n) for n, place in enumerate(places) if place == opt.axis)
    elif op := _FOR_REDUCTIONS.get(rule):
        places = counted_places(op, axes)
        yield from (Opt(op, n, opt.arg) for n, place in enumerate(places) if place == opt.axis)
    elif rule in _TC_RULES:
        arg = opt.tensor_core
        for level in (arg.opt_level, 2, 3):
            for select in range(-1, len(step.kernel.target.cores)):
                yield opt._replace(arg=arg._replace(tc_select=select, opt_level=level))
    elif rule is rules.TC_AXIS_IGNORED:
        yield opt._replace(axis=None)


def _padding(step: Step) -> Opt | None:
    """The PADTO after which the step is legal. Unlike some splits, it counts all axes."""
    padding = Opt("PADTO", step.axis_places[0], step.opt.arg)
    padded = apply(step.kernel, step.before, padding).after
    return padding if padded and apply(step.kernel, padded, step.opt).after else None
