"""Short ways to write a rule's bad and good example."""

HEAD = 'name = "tick"\nabi = 6\n'
VIEW = "view_bytes = 0x1000\n"
LOCKSTEP = 'peer = "lockstep"\n'
WASM = 'backends = ["wasm"]\n'
NATIVE = 'backends = ["native"]\n'
JOB = VIEW + 'policy = "job"\n'
INBOX = VIEW + 'inbox = "0x100:8:16"\ninbox_type = "sample"\n'
PLACED = (
    f'{VIEW}policy = "continuous"\nplace = "pin"\nplace_state = ["0x0:0x10"]\nplace_frame = 0x4\n'
    'place_out = ["0x100:0x40"]\nplace_show = 0x200\n'
)


def lines(bad: str, good: str, given: str = "") -> tuple[str, str]:
    """Two manifests that end in `bad` and in `good`, after the lines that are `given`."""
    return HEAD + given + bad.removesuffix("\n") + "\n", HEAD + given + (good and good + "\n")


def replacing(given: str, right: str, wrong: str) -> tuple[str, str]:
    """A sound manifest with `wrong` in the place of `right`, and as it is."""
    return spoiled(HEAD + given, right, wrong)


def spoiled(good: str, right: str, wrong: str) -> tuple[str, str]:
    return good.replace(right, wrong, 1), good
