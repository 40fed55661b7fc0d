"""A scene as one HTML page, which plays with no Python, no server and no network."""

import base64
import gzip
import json
from html import escape
from pathlib import Path
from typing import Any

from gameai.show.scene import Scene

HERE = Path(__file__).parent
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
STYLE = """
:root { color-scheme: light dark; }
body { max-width: 960px; margin: 1.5rem auto; padding: 0 1rem; font: 16px system-ui, sans-serif; }
h1 { margin: .3rem 0 1rem; font-size: 1.25rem; overflow-wrap: anywhere; }
a { color: #2b7fdb; }
.gameai-player .gameai-frame g > [data-handle] { pointer-events: none; }
"""
# It follows player.js, and stands in for the widget's model.
START = """
const el = document.getElementById("scene");
const packed = Uint8Array.from(atob(el.dataset.record), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const state = { record: await new Response(unpacked).json(), error: "", controls: [] };
await render({ model: { get: (name) => state[name], on() {}, send() {} }, el });
el.firstElementChild.focus({ preventScroll: true });
"""


def scene_page(scene: Scene, heading: str = "", back: tuple[str, str] | None = None) -> str:
    """`back` is the text and address of a link. Clicks, drags and a game's keys are left out."""
    script = "\n".join((HERE / name).read_text("utf-8") for name in ("panels.js", "player.js"))
    link = f'<a href="{escape(back[1])}">← {escape(back[0])}</a>' if back else ""
    return f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(scene.title)}</title>
<style>{(HERE / "player.css").read_text("utf-8")}{STYLE}</style>
</head>
<body>
{link}{f"<h1>{escape(heading)}</h1>" if heading else ""}
<noscript>The player needs JavaScript.</noscript>
<div id="scene" data-record="{_packed(_to_watch(scene.record()))}"></div>
<script type="module">{script}{START}</script>
</body>
</html>
"""


def _to_watch(record: dict[str, Any]) -> dict[str, Any]:
    """The record without what needs Python to answer it."""
    panels = [panel | {"clickable": False} for panel in record["panels"]]
    return record | {"panels": panels, "keys": []}


def _packed(record: dict[str, Any]) -> str:
    """Compressed, and in letters that mean nothing to HTML."""
    text = json.dumps(record, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
