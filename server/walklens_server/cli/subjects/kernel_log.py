"""A tinygrad log as a subject of `show`: all its kernels, or with `--kernel`, the replay of one."""

import codecs
import re
from argparse import Namespace
from collections.abc import Iterator, Mapping

from walklens_core.analysis import analyse
from walklens_core.claims import read_if_page, read_page
from walklens_core.kernel.logs import views
from walklens_core.kernel.logs.log import HOW_TO_MAKE_A_LOG, KernelLog, LogEntry, unknown_target
from walklens_core.kernel.logs.reader import read_log
from walklens_core.kernel.logs.views import page_text
from walklens_core.language import limits
from walklens_core.pictures.model import View
from walklens_core.text.source import Source
from walklens_core.text.wording import code, listed, shortened
from walklens_server.cli.console import reason_for
from walklens_server.cli.inputs import Input, Inputs
from walklens_server.cli.subjects import CannotShowError, Subject

_BYTES_FOR_A_HEADER = 4096
_MANIFEST_LINE = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*+(?:name|abi|[a-z_]++[ \t])[ \t]*+=")


def log_subject(file: Input, inputs: Inputs, arguments: Namespace) -> Subject | None:
    """For a file whose name does not say what it is. None if it is a page, or may be a manifest."""
    data = file.stdin
    if data is None:
        try:
            data = inputs.disk.read(file.path, limits.FILE_BYTES + 1)
        except OSError as error:
            raise CannotShowError(f"cannot read {file.name}: {reason_for(error)}") from None
    if read_if_page(Source.of(data[:_BYTES_FOR_A_HEADER].decode(errors="replace"))):
        return None
    if problem := unknown_target(arguments.target):
        raise CannotShowError(problem)
    if len(data) > limits.FILE_BYTES:
        raise CannotShowError(f"{file.name} is larger than {limits.FILE_BYTES >> 20} MiB")
    log = KernelLog(read_log(data), arguments.target)
    if not log.kernels:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As PowerShell 5 saves it.
            raise CannotShowError(f"{file.name} is saved as UTF-16; save it as UTF-8")
        if not file.path and _MANIFEST_LINE.search(data):
            return None
        raise CannotShowError(
            f"{file.name} is neither a .toml manifest nor a page with a known header, and it has "
            f"no kernel; for a kernel log, {HOW_TO_MAKE_A_LOG}"
        )
    if arguments.kernel is None:
        return _whole_log(file.name, log)
    entry = log.named(arguments.kernel)
    if entry is None:
        names = listed([shortened(each.label) for each in log.kernels], limit=6)
        raise CannotShowError(f"{file.name} has no kernel {code(arguments.kernel)}; it has {names}")
    return _one_kernel(file.name, entry, inputs)


def _whole_log(name: str, log: KernelLog) -> Subject:
    def objects() -> Iterator[Mapping[str, object]]:
        kernels = [views.kernel_object(entry) for entry in log.kernels]
        yield {"path": name, "kind": "kernel-log", "kernels": kernels}

    return Subject(name, objects, lambda: [views.table(log)], [])


def _one_kernel(name: str, entry: LogEntry, inputs: Inputs) -> Subject:
    """What `show` gives for the kernel's page, and what the log knows besides."""
    if entry.start is None:
        return Subject(
            name, list, list, [f"{shortened(entry.label)} is not replayed: {entry.problem}"]
        )
    text = page_text(entry)
    page = analyse(Source.of(text), read_page)
    assert page is not None
    editor = page.editor(inputs.project)

    def objects() -> Iterator[Mapping[str, object]]:
        logged = views.kernel_object(entry)
        yield {"path": name, "kind": page.kind, **editor.summary(), **logged, "page": text}

    def pictures() -> Iterator[View]:
        for view in filter(None, map(editor.view, editor.view_names())):
            yield view._replace(title=f"{view.title} of {shortened(entry.label)}")
        if entry.logged.search:
            yield views.beam_chart(entry)

    return Subject(name, objects, pictures, [])
