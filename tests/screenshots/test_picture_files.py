"""Screenshots as files: in the library, on the command line and through the route."""

import base64
import io
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from wordsieve import FileError, Game, WordsieveError
from wordsieve.cli.games import reading_of, with_pictures_read
from wordsieve.screenshots.reading import read_screenshot
from wordsieve.web.api import handle

PICTURES = Path(__file__).with_name("pictures")
WON = PICTURES / "light-contrast.png"
ROWS = "crane:BYBYB donor:BGYBY mourn:GGGGG"
REPLY = {
    "rows": [{"guess": row[:5], "tiles": row[6:], "doubt": None} for row in ROWS.split()],
}


@pytest.fixture
def image():
    with Image.open(WON) as opened:
        return opened.convert("RGB")


@pytest.fixture
def covered(image, tmp_path):
    ImageDraw.Draw(image).rectangle((160, 100, 230, 150), "black")
    image.save(tmp_path / "covered.png")
    return tmp_path / "covered.png"


def request_of(image):
    pixels = base64.b64encode(zlib.compress(image.tobytes())).decode()
    return {"width": image.width, "height": image.height, "pixels": pixels}


def test_a_path_its_content_and_its_pixels_read_alike(image):
    for picture in (WON, str(WON), WON.read_bytes(), image, np.asarray(image)):
        assert str(read_screenshot(picture)) == ROWS


def test_a_reading_can_be_played():
    assert Game("classic").play(str(read_screenshot(WON, "classic"))).solved


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("png", "RGBA"), ("jpeg", "RGB"), ("jpeg", "CMYK"), ("webp", "RGB"), ("gif", "P")],
)
def test_a_file_is_known_by_its_content(image, tmp_path, kind, mode):
    image.convert(mode).save(tmp_path / "board.png", kind)
    assert str(read_screenshot(tmp_path / "board.png")) == ROWS


def test_a_picture_is_turned_as_its_metadata_says(image, tmp_path):
    orientation = Image.Exif()
    orientation[0x0112] = 6
    image.rotate(90, expand=True).save(tmp_path / "turned.jpg", exif=orientation)
    assert str(read_screenshot(tmp_path / "turned.jpg")) == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a PNG, JPEG or WebP"),
        (b"salet:BYBBY", "not a PNG, JPEG or WebP"),
        (WON.read_bytes()[:3000], "damaged or incomplete"),
    ],
    ids=["empty", "text", "cut short"],
)
def test_a_file_that_is_no_picture_is_named(write, content, message):
    with pytest.raises(FileError, match=rf"board\.png.*{message}"):
        read_screenshot(write(content, "board.png"))


@pytest.mark.parametrize("side", [7000, 14000])
def test_a_picture_past_the_limit_is_refused(tmp_path, side):
    Image.new("1", (side, side)).save(tmp_path / "huge.png")
    with pytest.raises(WordsieveError, match="over the limit of 40 million"):
        read_screenshot(tmp_path / "huge.png")


def test_without_pillow_the_extra_is_named(monkeypatch, image):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(WordsieveError, match="images extra"):
        read_screenshot(WON)
    assert str(read_screenshot(np.asarray(image))) == ROWS


def test_read_prints_rows_that_other_commands_take(run):
    assert run("read", WON) == (0, "crane BYBYB\ndonor BGYBY\nmourn GGGGG\n", "")
    assert run("read --json", WON).json == REPLY


def test_read_flags_a_doubtful_row(run, covered):
    ran = run("read --json", covered)
    assert [bool(row["doubt"]) for row in ran.json["rows"]] == [True, False, False]
    assert ran.err.startswith("Check row 1")


@pytest.mark.parametrize("name", ["missing.png", "shared-grid.png", "."])
def test_read_refuses_with_one_message(run, name):
    ran = run("read", PICTURES / name)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_a_picture_may_be_piped_in(monkeypatch, classic):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(WON.read_bytes())))
    assert str(reading_of("-", classic.lexicon)) == ROWS


def test_a_path_stands_for_rows_among_others(capsys):
    arguments = [str(PICTURES / "one-row.png"), "courd", ".g.y."]
    assert with_pictures_read(arguments) == ["salet:BBBBB", "courd", ".g.y."]
    assert capsys.readouterr().err == "Read 'one-row.png' as salet:BBBBB\n"


@pytest.mark.parametrize("command", ["suggest", "hint", "review"])
def test_a_command_makes_the_same_of_a_picture_as_of_its_rows(run, command):
    under_way = PICTURES / "dark-contrast.png", "salet:BYBGB beamy:YYYBG"
    path, rows = (WON, ROWS) if command == "review" else under_way
    line = f"{command} --words classic --json"
    assert run(line, path).json == run(f"{line} {rows}").json


def test_the_journal_stores_a_picture_only_if_it_is_sure(run, covered):
    assert run("journal add", covered).code == 2
    assert "mourn" not in run("journal list --json").out
    assert run("journal add", WON).code == 0
    assert "mourn" in run("journal list --json").out


def test_a_doubtful_row_is_reported_or_else_refused(covered, capsys):
    assert len(with_pictures_read([str(covered)])) == 3
    assert "Check row 1" in capsys.readouterr().err
    with pytest.raises(WordsieveError, match=r"Check row 1.*mourn:GGGGG$"):
        with_pictures_read([str(covered)], sure=True)


def test_the_route_gives_the_commands_json(image):
    assert handle("read", request_of(image)) == REPLY


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"pixels": "é"}, "base64"),
        ({"pixels": "AAAA"}, "zlib"),
        ({"width": 1}, "three bytes"),
        ({"width": 391}, "three bytes"),
        ({"width": 3000, "height": 3000}, "at most 4,000,000 pixels"),
    ],
)
def test_the_route_refuses_pixels_that_do_not_add_up(image, change, message):
    with pytest.raises(WordsieveError, match=message):
        handle("read", request_of(image) | change)
