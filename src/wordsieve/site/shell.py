"""What makes the page an app: its head, its manifest and icons, and its service worker."""

import base64
import hashlib
import json
import posixpath
import re
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from wordsieve.site.archives import Files

_BACKGROUND = "#f6f5f1"
_ICON_SIZES = (180, 192, 512)
# A home screen may crop an icon to a circle of four fifths its width, which holds this square.
_ICON_SHARE = 0.56

_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'"
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />
    <meta name="referrer" content="no-referrer" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="static/site/icon-180.png" />
    <link rel="stylesheet" href="static/site/site.css" />
    <script type="module" src="static/site/transport.js"></script>
    """
_LICENCES = """<aside class="site-licences soft"><a href="licences.txt">Licences</a></aside>"""

_MANIFEST = {
    "name": "wordsieve",
    "description": "A Wordle solver that works offline.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": _BACKGROUND,
    "icons": [
        {"src": f"static/site/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": p}
        for n in _ICON_SIZES[1:]
        for p in ("any", "maskable")
    ],
    "share_target": {
        "action": "share",
        "method": "POST",
        "enctype": "multipart/form-data",
        "params": {
            "text": "text",
            "files": [{"name": "picture", "accept": ["image/png", "image/jpeg", "image/webp"]}],
        },
    },
}


def app_files(page: bytes, files: Files) -> Files:
    """The served page's index.html, made into what a phone can install beside some other files."""
    # Naming every module at once spares a round trip for each level of imports.
    modules = sorted(_imported("static/main.js", files, set()))
    preloads = "".join(f'<link rel="modulepreload" href="{path}" />\n    ' for path in modules)
    html = page.decode().replace("<title>", f"{_HEAD}{preloads}<title>", 1)
    icon = files["static/icon.svg"]
    return {
        "index.html": html.replace("<main", f"{_LICENCES}\n    <main", 1).encode(),
        "manifest.json": json.dumps(_MANIFEST, indent=2).encode(),
        **{f"static/site/icon-{size}.png": _png(_drawn(icon, size)) for size in _ICON_SIZES},
    }


def _imported(path: str, files: Files, found: set[str]) -> set[str]:
    """A module and all that it imports, added to those found."""
    found.add(path)
    for name in re.findall(r'(?m)^(?:import|export|}).* from "(\..+)";$', files[path].decode()):
        if (other := posixpath.normpath(f"{path}/../{name}")) not in found:
            _imported(other, files, found)
    return found


def service_worker(files: Files) -> bytes:
    """The script that keeps some files offline. It changes whenever any of them does."""
    listed = json.dumps({path: _checksum(files[path]) for path in sorted(files)}, indent=2)
    head = f'const VERSION = "{_checksum(listed.encode())}";\nconst FILES = {listed};\n\n'
    return head.encode() + Path(__file__).with_name("service-worker.js").read_bytes()


def _checksum(content: bytes) -> str:
    """A checksum in the form that browsers check."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _drawn(icon: bytes, size: int) -> np.ndarray:
    """The pixels of an icon made of rounded rectangles. Safari takes no SVG for a home screen."""
    root = ElementTree.fromstring(icon)
    units = float(root.attrib["viewBox"].split()[2])
    scale = size * _ICON_SHARE / units
    y, x = (np.indices((size, size)) + (1 - size) / 2) / scale + units / 2
    pixels = np.tile(_colour(_BACKGROUND), (size, size, 1))
    for shape in root:
        left, top, width, height, radius = (
            float(shape.attrib[key]) for key in ("x", "y", "width", "height", "rx")
        )
        across = np.maximum(abs(x - left - width / 2) - width / 2 + radius, 0)
        down = np.maximum(abs(y - top - height / 2) - height / 2 + radius, 0)
        cover = np.clip((radius - np.hypot(across, down)) * scale + 0.5, 0, 1)
        pixels += cover[..., None] * (_colour(shape.attrib["fill"]) - pixels)
    return pixels.round().astype(np.uint8)


def _colour(text: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(text[1:])), dtype=np.float64)


def _png(pixels: np.ndarray) -> bytes:
    header = struct.pack(">IIBBBBB", len(pixels), len(pixels), 8, 2, 0, 0, 0)  # 8-bit RGB
    lines = zlib.compress(b"".join(b"\0" + line.tobytes() for line in pixels))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + lines, b"IEND")
    )
