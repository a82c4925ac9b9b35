"""Running walklens as its users do, and the small files that many tests share."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "walklens_server"]
SERVER = [*COMMAND, "server"]

MANIFEST = 'name   = "tick"\nabi    = 6\npolicy = "periodic"\nhz     = 30\n'
PLAN = """\
[fusion-plan-folio]
stage=s2
walks=2

[fusion-plan-folio.passes]
walk=0 pass=v-slot kind=mandatory-lowering fusability=barrier
walk=1 pass=hoist-static kind=optional fusability=fusable
walk=1 pass=template-complexity kind=optional fusability=fusable

"""
PRODUCER = 'name = "pump"\nabi = 6\nfeeds = ["drain:drop"]\n'
CONSUMER = 'name = "drain"\nabi = 6\nview_bytes = 0x1000\ninbox = "0:8:16"\ninbox_type = "drop"\n'


def patched_server(patch):
    """The command for a server that first runs some Python."""
    script = f"{patch}\nfrom walklens_server.cli.main import run\nrun()"
    return [sys.executable, "-c", script, "server"]


def server_with(handlers):
    """The command for a server with more handlers, given as Python that uses `server`."""
    return patched_server(
        "from lsprotocol import types\n"
        "from walklens_server.lsp import main\n"
        "def create_server(output, create=main.create_server):\n"
        "    server = create(output)\n"
        f"    exec({handlers!r}, {{'server': server, 'types': types}})\n"
        "    return server\n"
        "main.create_server = create_server"
    )


def write(root, files):
    """Create files from a mapping of relative path to text or bytes."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def walklens(folder, *arguments, stdin=b"", **options):
    """The finished process, with its output as text and line ends untouched."""
    command = [*COMMAND, *arguments]
    done = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
    return done


def findings(folder, *arguments):
    return json.loads(walklens(folder, "check", "--format", "json", *arguments).stdout)


def rules_found(folder, *arguments):
    return [(each["path"], each["rule"]) for each in findings(folder, *arguments)]
