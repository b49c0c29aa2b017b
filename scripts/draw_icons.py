"""Draw the static site's icons from the page's icon.svg. Needs the test extra and Chromium.

python scripts/draw_icons.py

They are PNG files because Safari takes no SVG for a home screen.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

PACKAGE = Path(__file__).parent.parent / "src" / "wordsieve"
SIZES = (180, 192, 512)
# A home screen may crop an icon to a circle of four fifths its width, which holds a square of 56%.
STYLE = "body { margin: 22vw; background: #f6f5f1 } svg { display: block }"


def main():
    """Draw each size."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<style>{STYLE}</style>{(PACKAGE / 'web/page/icon.svg').read_text()}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=PACKAGE / f"web/site/static/icon-{size}.png")


if __name__ == "__main__":
    main()
