"""`walklens show`: what a file or a folder means."""

import os
import sys
from argparse import Namespace

from walklens_core.language.answers import RefusedError
from walklens_core.project.discovery import TooManyFilesError
from walklens_server.cli.console import say
from walklens_server.cli.formats.views import write_views
from walklens_server.cli.inputs import Inputs
from walklens_server.cli.subjects import CannotShowError, Subject
from walklens_server.cli.subjects.files import files_subject, titled


def main(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    subjects = []
    for name in dict.fromkeys(arguments.paths):
        try:
            subjects.append(_subject(name, inputs, arguments))
        except (CannotShowError, RefusedError, TooManyFilesError) as error:
            inputs.fail(name, str(error))
    try:
        _write(subjects, arguments.format)
    except RefusedError as error:
        inputs.fail(arguments.paths[0], str(error))
    errors = [each for subject in subjects for each in subject.errors]
    for sentence in errors:
        say(sentence)
    return 2 if inputs.failures else int(bool(errors))


def _subject(name: str, inputs: Inputs, arguments: Namespace) -> Subject:
    """Decides what a name on the command line stands for."""
    if name.lower().endswith(".vue") and not os.path.isdir(name):
        from walklens_server.cli.subjects.component import component_subject

        return component_subject(name, inputs.project, arguments)
    if os.path.isdir(name) or name.lower().endswith(".json"):
        from walklens_server.cli.subjects.runs import runs_subject

        if runs := runs_subject(name, inputs, arguments):
            return runs
    if arguments.what_if:
        raise CannotShowError(f"--what-if is for runs of vize, and {name} holds none")
    added = inputs.add([name])
    if added and not added[0].is_claimed and not added[0].path.lower().endswith(".toml"):
        from walklens_server.cli.subjects.kernel_log import log_subject

        if log := log_subject(added[0], inputs, arguments):
            return log
    if added and (arguments.kernel or arguments.target):
        raise CannotShowError(f"--kernel and --target are for a kernel log, and {name} is not one")
    return files_subject(name, inputs, added=added)


def _write(subjects: list[Subject], format: str) -> None:
    if format == "json":
        from walklens_server.cli.formats.json import write_array

        write_array(each for subject in subjects for each in subject.objects())
        return
    if format == "html" and len(subjects) == 1 and subjects[0].page:
        sys.stdout.writelines(subjects[0].page())
        return
    views = [
        titled(view, subject.name) if len(subjects) > 1 else view
        for subject in subjects
        for view in subject.views()
    ]
    if views:
        write_views(format, subjects[0].name, views)
