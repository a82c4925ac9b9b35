"""What the built extension holds."""

import json
import zipfile

import pytest

from support.corpus import REPOSITORY
from walklens_core import __version__

EXTENSION = REPOSITORY / "editors" / "vscode"


def test_the_extension_has_the_version_of_the_server():
    for name in ("package.json", "package-lock.json"):
        assert json.loads((EXTENSION / name).read_bytes())["version"] == __version__, name


@pytest.mark.editors
def test_it_has_an_icon_a_changelog_and_the_notices_of_what_it_bundles(extensions):
    with zipfile.ZipFile(EXTENSION / "walklens.vsix") as package:
        icon = json.loads(package.read("extension/package.json"))["icon"]
        assert package.read(f"extension/{icon}").startswith(b"\x89PNG")
        assert package.read("extension/changelog.md") == (REPOSITORY / "CHANGELOG.md").read_bytes()
        notices = package.read("extension/ThirdPartyNotices.txt").decode()
        folders = [name.split("/")[2] for name in package.namelist() if "/METADATA" in name]
    bundled = {folder.removesuffix(".dist-info").replace("-", " ") for folder in folders}
    assert {title for title in bundled if f"{title} (Python)" not in notices} == {
        f"walklens {__version__}"
    }
    assert "\nvscode-languageclient " in notices and "\nbrace-expansion " in notices
    assert "Mozilla Public License" in notices and "\nesbuild " not in notices
