"""Reading a real project's dumps, held against the compiler that writes them."""

import shutil
from functools import partial

from benchmarks.goals import Row
from benchmarks.tools import (
    REAL_PROJECT,
    WALKLENS,
    in_turns,
    peak_memory,
    run_once,
    vize,
    vue_libraries,
)

# Nothing was tuned to these.
OTHER_LIBRARIES = "@nuxt/ui@4.0.0", "@slidev/client@52.1.0", "@inkline/inkline@4.7.2"

_SHELL_LOOP = (
    'find . -name "*.vue" | while read -r file; do "$0" dump --all-levels --json --pipeline dom '
    '--dump-dir "../loop/$file" "$file" >/dev/null 2>&1; done; true'
)


def _afresh(folder, command, *outputs):
    """Each writer starts from empty folders."""
    for name in outputs:
        shutil.rmtree(folder / name, ignore_errors=True)
    return run_once(command, folder / "src", worst_status=1)


def _build(folder, version, out):
    command = [vize(version), "build", "--continue-on-error", "--dump-dir", f"../{out}"]
    return _afresh(folder, [*command, "--output", "../dist", "."], out, "dist")


def _against_the_compiler(folder, packages):
    sources = vue_libraries(folder / "src", packages)
    label = f"{sum(1 for _ in sources.rglob('*.vue')):,} components"
    _build(folder, "0.859.0", "old")
    _build(folder, "0.915.0", "new")
    build = partial(_build, folder, "0.915.0", "again")
    for name in "check", "show":
        ours, theirs = in_turns(9, partial(run_once, [WALKLENS, name, "../new"], sources), build)
        yield Row(f"`{name}` on the dumps of {label}", ours, "`vize build --dump-dir`", theirs, 1)
    commands = [WALKLENS, "diff", "old", "new"], ["diff", "-rq", "old", "new"]
    ours, theirs = in_turns(9, *(partial(run_once, each, folder, 1) for each in commands))
    yield Row(f"`diff` of two builds of {label}", ours, "`diff -rq`", theirs, 3)
    dump = [WALKLENS, "dump", ".", "--out", "../runs", "--vize", vize("0.915.0")]
    loop = ["sh", "-c", _SHELL_LOOP, vize("0.915.0")]
    ours, theirs = in_turns(
        3, partial(_afresh, folder, dump, "runs"), partial(_afresh, folder, loop, "loop")
    )
    yield Row(f"`dump` of {label}", ours, "a shell loop over `vize dump`", theirs, 0.7)


def project(folder, random):
    yield from _against_the_compiler(folder, REAL_PROJECT)


def other_project(folder, random):
    yield from _against_the_compiler(folder, OTHER_LIBRARIES)


def project_growth(folder, random):
    vue_libraries(folder / "src", REAL_PROJECT)
    for version, side in ("0.859.0", "old"), ("0.915.0", "new"):
        _build(folder, version, f"1/{side}")
        for copy in range(10):
            shutil.copytree(folder / "1" / side, folder / "10" / side / str(copy))
    bare = peak_memory([WALKLENS, "--version"])
    for name, sides in ("check", ["new"]), ("show", ["new"]), ("diff", ["old", "new"]):
        commands = [[WALKLENS, name, *(folder / n / side for side in sides)] for n in ("10", "1")]
        large, small = in_turns(3, *(partial(run_once, each, None, 1) for each in commands))
        yield Row(f"`{name}` on ten times the runs", large, "the smaller tree", small, 12)
        large, small = (peak_memory(each) - bare for each in commands)
        yield Row("The memory that it adds", large, "the smaller tree", small, 12, "MiB")


PROJECT_GOALS = project, other_project, project_growth
