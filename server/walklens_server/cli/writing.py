"""The one way in which a command changes its inputs."""

import sys

from walklens_core.language import limits
from walklens_core.text.source import Source
from walklens_server.cli.console import reason_for, say
from walklens_server.cli.formats import relative_name
from walklens_server.cli.inputs import STANDARD_INPUT, Input, Inputs
from walklens_server.disk import replace_file


def settings_allow_writing(inputs: Inputs) -> bool:
    """False, with the reason said, if a slip in the settings may have lost an exclude."""
    scope = inputs.project.scope
    paths = [each.path for each in inputs.items] + inputs.settings_paths
    doubtful = {file.source.path: file for file in map(scope.doubtful_settings_file, paths) if file}
    for path, file in doubtful.items():
        name = relative_name(path)
        for finding in file.findings:
            say(f"{name}:{finding.span.line + 1}: {finding.message}")
        message = f"nothing is written until {name} is mended, as it may mean to exclude files"
        inputs.fail(name, message)
    return not doubtful


def is_within_reach(each: Input) -> bool:
    """A search does not write outside the folder that it was given. Says so where it would."""
    if each.is_outside_search:
        say(f"{each.name} is left alone: a link leads to it, outside the folder; name it instead")
    return not each.is_outside_search


def rewrite(inputs: Inputs, each: Input, old: Source, new: str) -> bool:
    """Replace the text of a file or of standard input, or say why not."""
    if each.stdin is not None:
        inputs.replace_stdin(new.encode())
        return True
    try:
        replace_file(each.path, old.text, new)
    except OSError as error:
        inputs.fail(each.name, f"{each.name} is left as it was: {reason_for(error)}")
        return False
    inputs.disk.forget(each.path)
    inputs.project.changed(each.path)
    return True


def hand_back_stdin(inputs: Inputs) -> None:
    """Print standard input as it now is: whole, or not at all and with a failure."""
    if inputs.stdin is None or inputs.failures:
        return
    if len(inputs.stdin) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES >> 20} MiB"
        inputs.fail(STANDARD_INPUT, f"standard input is larger than the limit of {limit}")
    else:
        sys.stdout.buffer.write(inputs.stdin)
