"""What lenses open: `walklens/view` for our plugins, and plain commands for other editors."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from walklens_core.claims import all_rules
from walklens_core.language.explanation import explain
from walklens_core.pictures.model import Note, OpenView, Target
from walklens_core.text.wording import shortened
from walklens_server.lsp.asked import Asked, about_document
from walklens_server.lsp.convert import GO_TO, SHOW
from walklens_server.lsp.jobs import Job
from walklens_server.lsp.protocol import Json, member
from walklens_server.lsp.session import Session
from walklens_server.lsp.uris import uri_of

VIEW_REQUEST = "walklens/view"
RULE_VIEW = "rule:"

_SUFFIXES = {"text": ".txt", "markdown": ".md", "diff": ".diff", "folio": ".folio"}


def view(asked: Asked) -> Job[Json | None]:
    from walklens_core.pictures.as_svg import draw_svg
    from walklens_core.pictures.as_text import draw_text

    name = member(asked.params, "view", str)
    yield from asked.neighbours_read()
    text = (
        explain(name.removeprefix(RULE_VIEW), all_rules()) if name.startswith(RULE_VIEW) else None
    )
    found = (
        Note(name.removeprefix(RULE_VIEW), text, "markdown") if text else asked.editor.view(name)
    )
    if found is None:
        return None

    def location(target: Target) -> Json:
        if isinstance(target, OpenView):
            uri = uri_of(target.path) if target.path else asked.document.uri
            return {"uri": uri, "view": target.name}
        return asked.convert.location(target)

    lines, width = draw_text(found), asked.params.get("width")
    is_picture = asked.params.get("svg") and not isinstance(found, Note)
    svg, targets = draw_svg([found], width) if is_picture else (None, [])
    return {
        "title": shortened(found.title),
        "syntax": found.syntax if isinstance(found, Note) else "text",
        "text": "\n".join(line.text for line in lines),
        "lineTargets": [line.target and location(line.target) for line in lines],
        "svg": svg,
        "targets": list(map(location, targets)),
    }


def execute_command(session: Session, params: Json) -> Job[Any]:
    command, arguments = params.get("command"), member(params, "arguments", list)
    if command not in (SHOW, GO_TO) or len(arguments) != 1:
        raise JsonRpcInvalidParams(f"the commands are {SHOW} and {GO_TO}, each with one argument")
    if command == GO_TO:
        _go_to(session, member(arguments[0], "locations", list))
        return arguments[0]["locations"]
    job = about_document(session, view, "uri")(arguments[0])
    shown = job and (yield from job)
    if shown and session.client.shows_documents:
        # A message would be squeezed into one line by some editors.
        path = session.scratch.write(shown["title"], _SUFFIXES[shown["syntax"]], shown["text"])
        session.protocol.send_request(
            types.WINDOW_SHOW_DOCUMENT, {"uri": uri_of(path), "takeFocus": True}
        )
    else:
        _tell(session, shown["text"] if shown else "There is nothing to show any more.")
    return shown


def _go_to(session: Session, locations: list[Json]) -> None:
    uris = [member(location, "uri", str) for location in locations]
    if locations and session.client.shows_documents:
        params = {
            "uri": uris[0],
            "selection": member(locations[0], "range", dict),
            "takeFocus": True,
        }
        session.protocol.send_request(types.WINDOW_SHOW_DOCUMENT, params)
    if len(locations) != 1 or not session.client.shows_documents:
        lines = (member(location, "range.start.line", int) + 1 for location in locations)
        _tell(
            session, "\n".join(map("{}:{}".format, uris[:20], lines)) or "There is nowhere to go."
        )


def _tell(session: Session, text: str) -> None:
    # VS Code turns `[text](target)` in a message into a link.
    message = {"type": types.MessageType.Info, "message": text.replace("](", "] (")}
    session.protocol.notify(types.WINDOW_SHOW_MESSAGE, message)
