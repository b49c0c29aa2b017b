"""Chats as each app exports them, and as people paste them."""

import contextlib
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError
from wordsieve.coach.journal.store import Journal

TWO = "Wordle 1,234 2/6\n\n⬛🟨⬛⬛🟨\n🟩🟩🟩🟩🟩"
THREE = "Wordle 1,234 3/6*\n\n⬜🟨⬜⬜🟨\n⬜🟩🟩🟩🟩\n🟩🟩🟩🟩🟩"
CONNECTIONS = "Connections\nPuzzle #512\n🟩🟩🟩🟩\n🟨🟨🟨🟨\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
POSTS = [
    ("Ann Lee", TWO),
    ("Bob", "my secret plan: lunch at 12:30 - ok?\nsee you — 10:30"),
    ("Bob", CONNECTIONS),
    ("Bob", f"Phew: close one\n{THREE}"),
    ("Ann Lee", TWO),
]
GAMES = [("Ann Lee", 1234, "2"), ("Bob", 1234, "3*")]


@pytest.fixture
def journal():
    return Journal()


def results(journal):
    return [(game.player, game.puzzle, game.result) for game in journal.games()]


def check_import(journal, path):
    first, again = journal.import_file(path), journal.import_file(path)
    assert results(journal) == GAMES
    assert (first.added, first.already_known, first.skipped) == (2, 1, 1)
    assert (again.added, again.already_known, again.skipped) == (0, 3, 1)
    assert "secret" not in journal.path.read_text("utf-8")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def chat(opening):
    return "".join(f"{opening.format(name)}{text}\n" for name, text in POSTS)


OPENINGS = [
    # WhatsApp on Android
    "11/4/24, 9:05 AM - {}: ",
    "11/4/24, 9:05\u202fPM - {}: ",
    "04/11/2024, 09:05 - {}: ",
    "04.11.24, 09:05 - {}: ",
    "04.11.24, 9:05 nachm. - {}: ",
    "04-11-2024 09:05 - {}: ",
    "2024-11-04, 9:05 p.m. - {}: ",
    "2024-11-04 09 h 05 - {}: ",
    "2024/11/04 9:05 - {}: ",
    "4/11/2024, 9:05\u00a0p.\u00a0m. - {}: ",
    "04/11/2024 9:05 da manhã - {}: ",
    "04.11.24 à 09:05 - {}: ",
    "4.11.2024 klo 9.05 - {}: ",
    "2024. 11. 4. 오후 9:05 - {}: ",
    "2024/11/4 下午9:05 - {}: ",
    "٤\u200f/١١\u200f/٢٠٢٤، ٩:٠٥ م - {}: ",
    "04/11/2024, 09:05 - \u202a{}\u202c:\n",
    "11/4/24, 9:05:59 PM: {}: ",
    # WhatsApp on iOS, and messages copied from it
    "[04/11/2024, 09:05:01] {}: ",
    "\u200e[11/4/24, 9:05:01\u202fAM] {}: \u200e",
    "[04.11.24, 09:05:01] ~\u202f{}: ",
    "[4.11.2024 klo 9.05.01] {}: ",
    "[2024-11-04, 9:05:01 a.m.] \u2068{}\u2069: ",
    "[09:05, 04/11/2024] {}: ",
    "[9:05 am, 4/11/2024] {}: ",
    "[04/11, 09:05] {}: ",
    # Discord, pasted and as text
    "{} — Today at 9:05 AM\n",
    "{} — Yesterday at 21:05\n",
    "{} — 9:05\u202fAM\n",
    "{} — 11/04/2024 9:05 AM\n",
    "{} — 11/4/24, 9:05 AM\n",
    "{} — 04/11/2024\n",
    "{} — heute um 09:05 Uhr\n",
    "{}\nOP\n — Today at 9:05 AM\n",
    "{}\n — Today at 9:05 AM\n",
    "{}Role icon, Admin — Today at 9:05 AM\n",
    "{} [WORD],  — 09:05\n",
    "{} — Today at 9:05 AM\nmorning\n[9:06 AM]\n",
    "[9:05 AM]{}: ",
    "\n[11/4/2024 9:05 AM] {}\n",
    "\n[04-Nov-24 09:05 AM] {} (pinned)\n",
    # Telegram and Slack, pasted
    "{}, [04.11.2024 09:05]\n",
    "{}, [Nov 4, 2024 at 9:05:01 AM]:\n",
    "{}\n  9:05 AM\n",
]


@pytest.mark.parametrize("opening", OPENINGS)
def test_text_chats(journal, write, opening):
    check_import(journal, write(chat(opening), "chat.txt"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chat_saved_on_windows(journal, write, encoding):
    check_import(journal, write(chat(OPENINGS[0]).replace("\n", "\r\n").encode(encoding)))


def test_whatsapps_remarks_and_archive(journal, write):
    remarks = (
        "[04/11/2024, 09:00:00] Family: \u200eMessages and calls are end-to-end encrypted.\n"
        '04/11/2024, 09:01 - Cy changed the group name to "Wordle 1,000 1/6"\n'
        "\u200e[04/11/2024, 09:02:00] Cy: \u200eimage omitted \x1b\n"
    )
    files = {"_chat.txt": remarks + chat("[04/11/2024, 09:05:01] {}: "), "photo.jpg": "\0"}
    check_import(journal, write(zipped(files), "WhatsApp Chat.zip"))


def telegram(name, text, **more):
    pieces = [{"type": "bold", "text": text[:9]}, text[9:]]
    return {"type": "message", "from": name, "from_id": f"user-{name}", "text": pieces, **more}


@pytest.mark.parametrize("whole_account", [False, True])
def test_telegram(journal, write, whole_account):
    service = {"type": "service", "actor": "Cy", "action": "pin_message", "text": ""}
    group = {"name": "Family", "messages": [service, *(telegram(*post) for post in POSTS)]}
    check_import(
        journal, write(json.dumps({"chats": {"list": [group]}} if whole_account else group))
    )


def test_namesakes_forwards_and_deleted_accounts(journal):
    messages = [
        telegram("Alex", TWO, forwarded_from="Alex"),
        telegram("Alex", THREE, from_id="user2"),
        telegram("Bob", TWO, forwarded_from="Alex"),
        telegram(None, TWO, from_id="user9"),
    ]
    imported = journal.import_text(json.dumps({"messages": messages}))
    assert imported.players == {"Alex": 1, "Alex (2)": 1, "user9": 1}
    assert imported.notices == ("Skipped 1 grid forwarded, or with no sender.",)


def slack(name, text, *, profile):
    for square, code in zip("🟩🟨🟦🟪", ("green", "yellow", "blue", "purple"), strict=True):
        text = text.replace(square, f":large_{code}_square:")
    text = text.replace("⬛", ":black_large_square:").replace("⬜", ":white_large_square:")
    message = {"type": "message", "user": f"U{name[0]}", "text": text, "ts": "1730711100.0"}
    return message | ({"user_profile": {"real_name": name, "display_name": ""}} if profile else {})


def test_a_day_of_slack(journal, write):
    messages = [slack(*post, profile=at in (1, 4)) for at, post in enumerate(POSTS)]
    check_import(journal, write(json.dumps(messages), "2024-11-04.json"))


SLACK = {
    "users.json": json.dumps(
        [{"id": "UA", "profile": {"real_name": "Ann Lee"}}, {"id": "UB", "name": "Bob"}]
    ),
    "channels.json": json.dumps([{"id": "C1", "name": "wordle"}]),
    "wordle/2024-11-04.json": json.dumps([slack(*post, profile=False) for post in POSTS]),
    "wordle/2024-11-05.json": "[]",
}


@pytest.mark.parametrize("given", ["slack.zip", "", "wordle", "wordle/2024-11-04.json"])
def test_slacks_export_whole_or_in_part(journal, tmp_path, write, given):
    (tmp_path / "wordle").mkdir()
    for name, content in (SLACK | {"slack.zip": zipped(SLACK)}).items():
        write(content, name)
    check_import(journal, tmp_path / given)


def test_discords_json(journal, write):
    messages = [
        {"author": {"id": name, "name": "x_1", "nickname": name}, "content": text}
        for name, text in POSTS
    ]
    check_import(journal, write(json.dumps({"guild": {}, "messages": messages})))


def test_discords_csv(journal, write):
    rows = "".join(f'"{len(name)}","{name}","2024-11-04","{text}","",""\n' for name, text in POSTS)
    check_import(journal, write("AuthorID,Author,Date,Content,Attachments,Reactions\n" + rows))


def test_a_quoted_game_is_not_the_senders(journal):
    journal.import_text(f"Bob — 09:05\n> {TWO.replace(chr(10), chr(10) + '> ')}\n{THREE}")
    assert results(journal) == GAMES[1:]


def test_a_game_above_the_first_name_goes_to_nobody(journal):
    assert journal.import_text(f"{TWO}\nBob — 09:05\n{THREE}").skipped == 1
    assert results(journal) == GAMES[1:]


def test_bare_share_texts_are_ones_own(journal, monkeypatch):
    text = f"Phew: {TWO}\n\n{CONNECTIONS}\nWordle 1,235 X/6"
    assert journal.import_text(text).players == {"me": 2}
    assert journal.import_text(text, player="Cy").players == {"Cy": 2}
    monkeypatch.setenv("WORDSIEVE_PLAYER", "Di")
    assert journal.import_text(text).players == {"Di": 2}


def test_share_texts_with_typed_names(journal):
    journal.import_text(f"Ann Lee: {TWO}\nBob: {THREE}")
    assert results(journal) == GAMES


def test_what_is_skipped_is_said(journal):
    text = f"{TWO}\n{THREE}\nWordle 9 4/6\n🟩🟩🟩🟩🟩\nWordle 8 4/9\nWordle 99,999 1/6"
    imported = journal.import_text(text)
    assert (imported.added, imported.skipped) == (2, 3)
    causes = ["another game", "disagree", "another result", "not out yet"]
    assert all(cause in notice for cause, notice in zip(causes, imported.notices, strict=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1", "not a text file"),
        ("11/4/24, 9:05 AM - Ann: hello", "no Wordle game"),
        (CONNECTIONS, "no Wordle game.*1 grid of another game"),
        (json.dumps({"messages": [telegram("Ann", TWO)] * 2})[:-9], "not valid JSON"),
        ("[" * 100_000 + "{", "no Wordle game"),
        ('[{"a":' * 100_000, "not valid JSON"),
        ('{"words": []}', "has no messages"),
        ('{"format": "wordsieve-tree", "version": 1}', "not a wordsieve journal"),
        ('{"format": "wordsieve-journal", "version": 99}', "newer release"),
        (f"```json\n{json.dumps([telegram('Ann', TWO)])}\n```", "other text around it"),
        ("".join(f"<{s}> Wordle {n} {s}/6\n" for n in "789" for s in "34"), "several people"),
        (f"<!DOCTYPE html><div>{TWO}</div>", "web page"),
        (zipped({"_chat.txt": TWO})[:-30], "zip archive"),
        (zipped({"a.txt": TWO, "b.json": '{"cut'}), "b.json.* not valid JSON"),
        ("player,puzzle,score\nAnn,1,3\nAnn,2,three", "game 2 has 'three' as its score"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_failed_import_names_the_cause_and_stores_nothing(journal, write, content, cause):
    with pytest.raises(FileError, match=cause):
        journal.import_file(write(content, "chat.txt"))
    assert not journal.path.exists()


def test_one_bad_file_stops_them_all(journal, write, tmp_path):
    with pytest.raises(FileError, match=r"missing\.txt"):
        journal.import_file(write(TWO), tmp_path / "missing.txt")
    assert journal.games() == []


@pytest.mark.parametrize("path", ["", "~nobody-at-all/chat.txt", "x" * 5000, "a\0b.zip"], ids=len)
def test_a_path_that_leads_nowhere(journal, path):
    with pytest.raises(FileError, match="Cannot read"):
        journal.import_file(path)


KEYS = ["messages", "chats", "list", "from", "text", "user", "user_profile", "author", "content"]
VALUES = st.recursive(
    st.sampled_from([None, True, 7, 1.5, "", "Ann", "\ud800\x1b", TWO]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=10,
)


@given(VALUES)
def test_any_json_is_imported_or_refused(tmp_path, value):
    journal = Journal(tmp_path / "journal.json")
    with contextlib.suppress(FileError):
        journal.import_text(json.dumps([value, value]))
    assert all(game.player.isprintable() for game in journal.games())
