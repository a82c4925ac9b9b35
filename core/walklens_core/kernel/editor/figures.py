"""The outcome of a replay, in words and as JSON."""

from walklens_core.kernel.page import KernelPage
from walklens_core.kernel.replay.axes import Axis, figure, shape
from walklens_core.kernel.replay.launch import Extents, launch
from walklens_core.kernel.replay.names import function_name, tinygrad_name
from walklens_core.kernel.replay.run import Replay
from walklens_core.text.wording import shortened

_NAME_CHARACTERS = 120
_LENS_NAME_CHARACTERS = 32


def trusted_replay(page: KernelPage) -> Replay | None:
    """The replay, unless an error in the page prevents it."""
    return page.replay if page.is_readable else None


def _function_name(page: KernelPage, replay: Replay) -> str:
    return function_name(page.scan.value("name", "") or replay.name)


def starting_axes(page: KernelPage, replay: Replay) -> str:
    axes = shape(replay.kernel.start.axes)
    return f"{axes} (a guess)" if page.scan.value("axes_guessed", False) is True else axes


def headline(page: KernelPage) -> str:
    """One short line, for the lens."""
    replay = trusted_replay(page)
    if replay is None:
        return "not replayed: the page has errors"
    if not replay.is_complete:
        last = replay.steps[-1]
        verdict = "is illegal" if last.is_illegal else "cannot be decided"
        line = page.opt_lines[len(replay.steps) - 1] + 1
        return f"{shortened(str(last.opt))} on line {line} {verdict}"
    name = shortened(replay.name, _LENS_NAME_CHARACTERS)
    final = launch(replay.kernel, replay.state)
    return f"{name} · grid {_extents(final.grid)} · block {_extents(final.block)}"


def facts(page: KernelPage) -> list[tuple[str, str]]:
    """Labels and values, for the picture and the header's hover."""
    replay = trusted_replay(page)
    if replay is None:
        return [("result", headline(page))]
    state, target = replay.state, replay.kernel.target
    declared = [("scheduler", replay.kernel.scheduler.id), ("target", target.id)]
    declared.append(("starting axes", starting_axes(page, replay)))
    if not replay.is_complete:
        return [*declared, ("result", f"{headline(page)} · {shortened(replay.name)} until then")]
    names = [
        ("name", replay.name),
        ("function name", _function_name(page, replay)),
    ]
    if replay.kernel.scheduler.names_have_letters:
        names.append(("in tinygrad's style", tinygrad_name(state.prefixes[-1], state.axes)))
    else:
        names.append(("axes", shape(state.axes)))
    final = launch(replay.kernel, state)
    found = declared + [(label, shortened(name, _NAME_CHARACTERS)) for label, name in names]
    found += [("grid", _extents(final.grid)), ("block", _extents(final.block))]
    if target.has_local:
        found += [
            ("workgroups", figure(final.workgroups)),
            ("threads per workgroup", _within(final.workgroup_threads, target.local_max)),
            ("total threads", figure(final.total_threads)),
            ("shared memory", f"{_within(final.shared_bytes, target.shared_max)} bytes"),
        ]
    else:
        found.append(("CPU threads", _cpu_threads(replay)))
    return [*found, ("unrolled work per thread", figure(final.unrolled_work))]


def summary(page: KernelPage) -> dict[str, object]:
    """The page's JSON.

    A member is null where the page's errors, or an opt that cannot be decided, hide it.
    """
    keys = "axes", "name", "failing_opt", "rule", "ok", "function_name", "launch"
    result: dict[str, object] = dict.fromkeys(keys)
    replay = trusted_replay(page)
    if replay is None:
        return result | {"ok": False}
    if replay.is_complete or replay.failing_opt is not None:
        result |= {"axes": list(map(_pair, replay.state.axes)), "name": replay.name}
        result |= {"ok": replay.is_complete, "failing_opt": replay.failing_opt}
    if replay.failing_opt is not None:
        result["rule"] = replay.steps[-1].notes[0].rule.id
    if replay.is_complete:
        result["function_name"] = _function_name(page, replay)
        final = launch(replay.kernel, replay.state)._asdict()
        result["launch"] = {key: _plain(value) for key, value in final.items()}
    return result


def _pair(axis: Axis) -> list[object]:
    return [axis.type, axis.size or "?"]


def _plain(value: int | Extents | None) -> object:
    if isinstance(value, tuple):
        return [_plain(size) for size in value]
    return figure(value) if value and value.bit_length() > 64 else value


def _extents(extents: Extents | None) -> str:
    return f"({', '.join(map(figure, extents))})" if extents else "not checked"


def _within(used: int | None, limit: int | None) -> str:
    return figure(used) if limit is None else f"{figure(used)} of {limit}"


def _cpu_threads(replay: Replay) -> str:
    used = launch(replay.kernel, replay.state).total_threads
    return _within(used, next(iter(replay.kernel.global_max), None))
