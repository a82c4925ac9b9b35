"""VS Code, as code-server on loopback in Chromium, driven by mouse and keyboard."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from editors.drivers import tools
from editors.drivers.waiting import PATIENCE, until

_QUIET = {
    "chat.disableAIFeatures": True,
    "editor.autoClosingBrackets": "never",
    "editor.autoClosingQuotes": "never",
    "editor.autoSurround": "never",
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.editor.enablePreview": False,
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}

# Marks are drawn on a layer of their own, so their text is that of the characters they cover.
_MARKED_TEXT = """editor => [...editor.querySelectorAll('.squiggly-error, .squiggly-warning')]
  .map(mark => {
    const box = mark.getBoundingClientRect(), range = document.createRange();
    const lines = editor.querySelector('.view-lines');
    const nodes = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
    let text = '';
    for (let node; (node = nodes.nextNode()); ) {
      for (let i = 0; i < node.length; i++) {
        range.setStart(node, i);
        range.setEnd(node, i + 1);
        const cell = range.getBoundingClientRect();
        const x = cell.left + cell.width / 2, y = cell.top + cell.height / 2;
        if (x > box.left && x < box.right && y > box.top && y < box.bottom) text += node.data[i];
      }
    }
    return text.replaceAll('\\u00a0', ' ');
  })"""


def _launch(program, home, extensions):
    """The command and environment: a Python on PATH, and no walklens."""
    (home / "bin").mkdir()
    (home / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
    (home / "config.yaml").write_text("{}")
    env = {
        "HOME": str(home),
        # code-server's own Node comes before the system's.
        "PATH": f"{home / 'bin'}:{program.parent}:/usr/bin:/bin",
        "EXTENSIONS_GALLERY": "{}",
        "VSCODE_CLI": "1",  # Or else PATH is taken from a login shell.
    }
    folders = ["--user-data-dir", home / "data", "--extensions-dir", extensions]
    return [program, "--config", home / "config.yaml", *folders], env


def install(program, home, packages):
    command, env = _launch(program, home, home / "extensions")
    for package in packages:
        tools.run(*command, "--install-extension", package, env=env)
    return home / "extensions"


class VSCode:
    def __init__(self, program, extensions, browser, home, project):
        self.home, self.project, self.extensions = home, project, extensions
        self.command_line, self.env = _launch(program, home, extensions)
        self.page = browser.new_page(viewport={"width": 1520, "height": 740})
        self.page.set_default_timeout(PATIENCE * 1000)
        self.editor = self.page.locator(".editor-group-container").first.locator(".monaco-editor")
        self.picture = self.page.frame_locator("iframe.webview.ready:visible").frame_locator(
            "#active-frame"
        )
        self.process = None

    def start(self, settings=None, trusted=True):
        (self.home / "data" / "User").mkdir(parents=True)
        (self.home / "data/User/settings.json").write_text(json.dumps(_QUIET | (settings or {})))
        flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check"
        flags += " --disable-proxy" + " --disable-workspace-trust" * trusted
        output = self.home / "output.log"
        with output.open("w") as sink:
            self.process = subprocess.Popen(
                self.command_line + flags.split(),
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                start_new_session=True,
            )
        listening = re.compile(r"HTTP server listening on (http://127\.0\.0\.1:\d+)")
        self.address = listening.search(until(output.read_text, listening.search))[1]
        self.page.goto(f"{self.address}/?folder={self.project}")
        self.page.locator(".explorer-folders-view .monaco-list-row").first.wait_for()

    def close(self):
        self.page.context.close()
        if self.process:
            # The extension host and the language server outlive the browser.
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def pick(self, typed, row_text):
        from playwright.sync_api import TimeoutError

        box = self.page.locator(".quick-input-box input")
        row = self.page.locator(".quick-input-list .monaco-list-row", has_text=row_text).first

        # The list closes when a part of the window that is still loading takes the focus.
        def attempt():
            self.page.keyboard.press("F1")
            try:
                box.fill(typed, timeout=3000)
                row.click(timeout=5000)
            except TimeoutError:
                self.page.keyboard.press("Escape")  # An open list misses commands that came later.
                return False
            return True

        until(attempt)

    def command(self, title):
        self.pick(f">{title}", title)

    def open(self, name):
        path = self.project / name
        self.pick(str(path), path.name)
        self.page.locator(f'.monaco-editor.focused[data-uri$="{name}"] .view-line').first.wait_for()

    def select_line(self, number):
        self.editor.locator(".line-numbers", has_text=re.compile(f"^{number}$")).click()

    def replace_line(self, number, text):
        self.select_line(number)
        self.press("ArrowLeft", "Shift+End")
        self.page.keyboard.insert_text(text)
        self.press("Escape")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def save(self):
        unsaved = self.page.locator(".tab.active.dirty")
        unsaved.wait_for()
        self.press("Control+s")
        unsaved.wait_for(state="detached")

    def text(self):
        return self.editor.locator(".view-lines").inner_text().replace("\xa0", " ")

    def squiggles(self):
        return sorted(self.editor.evaluate(_MARKED_TEXT))

    def hover(self, line, column):
        self.select_line(line)
        self.press("ArrowLeft", *["ArrowRight"] * column, "Control+k", "Control+i")
        shown = self.editor.locator(".monaco-hover:visible")
        return lambda: "\n".join(shown.all_inner_texts())

    def lenses(self):
        titles = self.editor.locator(".codelens-decoration a").all_inner_texts()
        return [title.replace("\xa0", " ") for title in titles]

    def run_lens(self, title):
        self.editor.locator(".codelens-decoration a", has_text=title).first.click()

    def quick_fix(self, title):
        from playwright.sync_api import TimeoutError

        focused = self.page.locator(".action-widget .monaco-list-row.focused")

        # A busy window can say that there are no actions, just before its light bulb appears.
        def open_the_menu():
            self.press("Control+.")
            try:
                focused.wait_for(timeout=4000)
            except TimeoutError:
                return False
            return True

        until(open_the_menu)
        until(lambda: title in focused.inner_text() or self.press("ArrowDown"))
        self.press("Enter")

    def status(self, item):
        """The label of an item of the status bar, or nothing if it is hidden."""
        labels = self.page.locator(f'.statusbar-item[id="{item}"]:visible').evaluate_all(
            "items => items.map(item => item.getAttribute('aria-label'))"
        )
        return "".join(labels)

    def language(self):
        return self.status("status.editor.mode")

    def cursor_line(self):
        return int(re.search(r"Ln (\d+)|$", self.status("status.editor.selection"))[1] or 0)

    def problems(self):
        """How many errors and warnings the status bar counts."""
        label = self.status("status.problems")
        return sum(map(int, re.findall(r"(?:Errors|Warnings): (\d+)", label)))

    def unsaved_tabs(self):
        return self.page.locator(".tab.dirty").count()

    def reload(self):
        with self.page.expect_event("load"):
            self.command("Developer: Reload Window")

    def leave_and_return(self):
        """A headless browser never loses the focus, so tell the page that it did."""
        for has_focus, event in (("false", "blur"), ("true", "focus")):
            self.page.evaluate(f"document.hasFocus = () => {has_focus}; null")
            self.page.evaluate(f"window.dispatchEvent(new FocusEvent('{event}'))")
            self.page.wait_for_timeout(500)

    def tabs(self):
        return self.page.locator(".tab .label-name").all_inner_texts()

    def drawing(self):
        return self.picture.locator("svg.walklens").text_content()

    def click_in_picture(self, text):
        self.picture.locator("[data-target]", has_text=text).last.click()

    def suggestions(self):
        rows = self.page.locator(".suggest-widget.visible .monaco-list-row .label-name")
        return rows.all_inner_texts()

    def notices(self):
        return "\n".join(self.page.locator(".notification-toast").all_inner_texts())

    def log(self):
        return "".join(log.read_text() for log in self.home.glob("data/logs/**/walklens.log"))
