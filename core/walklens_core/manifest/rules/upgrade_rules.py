"""What goes wrong when one version of a program replaces another. Only `diff` reports these."""

from walklens_core.manifest.rules.cases import HEAD, INBOX, LOCKSTEP, VIEW
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest", across_files=True)


def _upgrades(old: str, bad: str, good: str, beside: str = "") -> tuple[str, str]:
    """An old version, followed by the new one that breaks a rule and by one that does not."""
    before = f"--- old/tick/program.toml\n{HEAD}{old}{beside}--- new/tick/program.toml\n{HEAD}"
    return before + bad, before + good


_RUNS = VIEW + 'fields = ["runs:u32:0x4"]\n'
_MOVED = _RUNS.replace("0x4", "0x8")
_LARGE = "view_bytes = 0x400000\n"
_PRODUCER = f'--- old/cam/program.toml\n{HEAD.replace("tick", "cam")}feeds = ["tick:sample"]\n'
_UNCHANGED, _ = _upgrades("", "", "")

UPGRADE_RENAMED = BOOK.error(
    "upgrade-renamed",
    "An upgrade must keep the program's name. To change the name, load the new program and "
    "unload the old one.",
    _UNCHANGED.removesuffix(HEAD) + HEAD.replace("tick", "clock"),
    _UNCHANGED,
)
UPGRADE_BACKEND = BOOK.error(
    "upgrade-backend",
    "An upgrade must keep the backend in use, and this one changes it on every kind of machine "
    "that ran the old version.",
    *_upgrades("", 'backends = ["wasm"]\n', 'backends = ["cuda", "wasm"]\n'),
)
UPGRADE_BACKEND_PARTIAL = BOOK.warning(
    "upgrade-backend-partial",
    "An upgrade must keep the backend in use, and this one changes it on some kinds of machine.",
    *_upgrades('backends = ["cuda", "wasm"]\n', "", 'backends = ["cuda", "wasm"]\n'),
)
UPGRADE_NO_ROOM = BOOK.error(
    "upgrade-no-room",
    "An upgrade that does not keep the view takes a new one while it still holds the old. Both "
    "must fit in the heap of 1,792 pages.",
    *_upgrades(_LARGE, _LARGE + "view_abi = 2\n", _LARGE),
)
UPGRADE_PIPE_TYPE = BOOK.warning(
    "upgrade-pipe-type",
    "An upgrade is refused while the other end of a pipe is loaded with another record type. To "
    "change the type at both ends, unload one of them first.",
    *_upgrades(INBOX, INBOX.replace("sample", "event"), INBOX, _PRODUCER),
)
UPGRADE_PEER = BOOK.warning(
    "upgrade-peer",
    "In a fleet, mesh refuses an upgrade that changes `peer`.",
    *_upgrades("", LOCKSTEP, ""),
)
UPGRADE_STALE_VIEW = BOOK.warning(
    "upgrade-stale-view",
    "The layout changes, but `view_abi`, `view_bytes` and the inbox do not. meshd then keeps the "
    "view and skips init, so the new code runs on the old code's bytes.",
    *_upgrades(_RUNS, _MOVED, _MOVED + "view_abi = 2\n"),
)
UPGRADE_RESETS_VIEW = BOOK.hint(
    "upgrade-resets-view",
    "A change to `view_abi`, `view_bytes` or the inbox makes the program start again from a "
    "zeroed view. So does a rollback.",
    *_upgrades(VIEW, VIEW.replace("0x1000", "0x2000"), VIEW),
)
