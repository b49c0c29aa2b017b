"""Chats as each app exports them, and as people paste them."""

import base64
import contextlib
import io
import json
import shlex
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError
from wordsieve.journal.store import Journal
from wordsieve.web import api
from wordsieve.words.nyt import puzzles

FIXTURES = Path(__file__).parent.parent / "fixtures"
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


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(1900))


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
    "28. 7. 2025. 21:25:15 {}: ",
    "2025-07-28 9:25 PM {}: ",
    "Jul 28, 2025, 9:25 PM - {}: ",
    "Jul 28, 2025 9:25 PM, {} : ",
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
    "{}\n[WRDL]\n — 7/29/25, 9:05 AM\n",
    "{}\n[WRDL]\n— 7/29/25, 9:05 AM\n",
    "{} — Today at 9:05 AM\nmorning\n[9:06 AM]\n",
    "[9:05 AM]{}: ",
    "\n[11/4/2024 9:05 AM] {}\n",
    "\n[04-Nov-24 09:05 AM] {} (pinned)\n",
    # Telegram and Slack, pasted
    "{}, [04.11.2024 09:05]\n",
    "{}, [Nov 4, 2024 at 9:05:01 AM]:\n",
    "[28.07.2025 09:05] {}: ",
    "[28.07.2025 09:05] {} in reply to Cy:\n> Wordle 1,234 5/6\n",
    "[28.07.2025 09:05] {} в ответ Cy:\n> Wordle 1,234 5/6\n",
    "[28.07.2025 09:05] {} via @gif:\n",
    "{}, [04.11.2024 09:05]\n[In reply to Cy]\n",
    "{}\n  9:05 AM\n",
    "{}\n  5 minutes ago\n",
    "{}\n  Just now\n",
    "{}\n:house:  Yesterday at 9:05 AM\n",
    # iMessage and Signal, from their exporters
    "\nJul 28, 2025  8:01:02 AM\n{}\n",
    "\nJul 28, 2025 10:01:02 PM (Read by you after 1 hour, 2 seconds)\n{}\n",
    "[2025-07-28 09:05:01] {}: \n\n> Wordle 1,234 5/6\n\n",
    "[2025-07-28, 09:05] {}: ",
]


@pytest.mark.parametrize("opening", OPENINGS)
def test_text_chats(journal, write, opening):
    check_import(journal, write(chat(opening), "chat.txt"))


@pytest.mark.parametrize(
    "opening",
    [
        "04/11/2024, 09:05 - {}: ",
        "{} — Today at 9:05 AM\n",
        "[11/4/2024 9:05 AM] {}\n",
        "{}, [04.11.2024 09:05]\n",
    ],
)
def test_odd_names(journal, opening):
    names = [
        "+7 912 345-67-89",
        "<3 Mum",
        "<b>Ann</b>",
        "big cheese",
        "Yay!",
        "Mum's phone",
        "Wordle King",
    ]
    assert set(
        journal.import_text("\n".join(opening.format(n) + TWO for n in names)).players
    ) == set(names)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chat_saved_on_windows(journal, write, encoding):
    check_import(journal, write(chat(OPENINGS[0]).replace("\n", "\r\n").encode(encoding)))


def test_an_encoding_that_is_not_unicode_is_named(journal, write):
    text = "04.11.24, 09:05 - Jürgen Müller: Schönen Gruß für später! Wordle 1.234 2/6\n"
    imported = journal.import_file(write((text * 5).encode("cp1252")))
    assert imported.players == {"Jürgen Müller": 1}
    assert "read as" in imported.notices[0]
    assert "'Jürgen'" in imported.notices[0]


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


def test_a_message_about_a_table_makes_no_table_of_its_chat(journal):
    messages = [{"sender": "Ann", "text": text} for text in ("date,player,score,etc", TWO)]
    assert journal.import_text(json.dumps(messages)).players == {"Ann": 1}


def test_namesakes_forwards_and_deleted_accounts(journal):
    messages = [
        telegram("Alex", TWO, forwarded_from="Alex"),
        telegram("Alex", THREE, from_id="user2"),
        telegram("Bob", TWO, forwarded_from="Alex"),
        telegram(None, TWO, from_id="user9"),
    ]
    imported = journal.import_text(json.dumps({"messages": messages}))
    assert imported.players == {"Alex": 1, "Alex (2)": 1, "user9": 1}
    assert imported.notices == (
        "Skipped 1 grid forwarded, or with no sure sender (Wordle 1,234 2/6).",
    )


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
    text = f"My scores\n{TWO}\n\n{CONNECTIONS}\nWordle 1,235 X/6"
    assert journal.import_text(text).players == {"me": 2}
    assert journal.import_text(text, player="Cy").players == {"Cy": 2}
    monkeypatch.setenv("WORDSIEVE_PLAYER", "Di")
    assert journal.import_text(text + "\nWordle 1,236 2/6").players == {"Di": 3}
    assert len(journal.games("Di")) == 3


def from_ann(message):
    posts = ("Bob Lee", "Wordle 899 5/6"), ("Ann", message), ("Ann", "Wordle 901 4/6")
    return "".join(f"28/07/2025, 09:05 - {name}: {text}\n" for name, text in posts)


@pytest.mark.parametrize(
    "message",
    [
        *("Strugglebus:\n{}", "Bob Lee:\n{}", "Bob got this: {}", "{}\n(Bob)", "Ugh {}"),
        *("Morning! {}", "At 6:30 today\n{}", "{}\n(- Bob: 👍 -)"),
        *("hi\nMini 0:45\n{}", "hi\nTime: 1:23\n{}", "hi\nKickoff 3:00 PM\n{}", "Mini\n1:12\n{}"),
    ],
)
def test_the_sender_is_the_player_whatever_the_message_says(journal, message):
    assert journal.import_text(from_ann(message.format(TWO))).players == {"Ann": 2, "Bob Lee": 1}


@pytest.mark.parametrize(
    "text", [f"Strugglebus:\n{TWO}", f"Ann:\n{TWO}\n\nStrugglebus:\nWordle 9 3/6"]
)
def test_no_player_is_made_from_a_line_with_no_stamp(journal, text):
    with pytest.raises(FileError, match=r"may name a sender.*open with a time and a name"):
        journal.import_text(text)
    assert set(journal.import_text(text, "Cy").players) == {"Cy"}


@pytest.mark.parametrize("stamp", ["Today at 9:05 AM", "9:05 AM", "04/11/2024 09:05"])
def test_a_remark_with_a_time_makes_no_player(journal, stamp):
    text = f"Ann — {stamp}\nsee you — 10:30\n{TWO}\nBob — {stamp}\n{THREE}"
    imported = journal.import_text(text)
    assert (imported.players, imported.skipped) == ({"Bob": 1}, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Ann — 9:05 AM\nWoke up — 5:30 AM",
        "Ann — 9:05 AM\nhello\nWoke up — 5:30 AM",
        "Ann — 9:05 AM\nParty — Friday at 7:30 PM",
        "Ann — 7/29/25, 9:05 AM\nWoke up — 5:30 AM",
        "Ann — 9:05 AM\nhello\nBob — Just now",
        "Ann\n  9:05 AM\nhello\nBob\n  vor 5 Minuten",
    ],
)
def test_a_game_below_a_doubtful_opening_is_nobodys(journal, text):
    with pytest.raises(FileError, match=r"no sure sender \(Wordle 1,234 2/6\)"):
        journal.import_text(f"{text}\n{TWO}")


def test_two_results_leave_an_earlier_import_alone(journal, run):
    first, second = (f"28/07/2025, 09:05 - Cy: Wordle 1,500 {score}/6\n" for score in (2, 5))
    journal.import_text(first)
    said = run("journal import -", stdin=first + second).err
    assert "Nothing was added" in said
    assert results(journal) == [("Cy", 1500, "2")]
    run("", *shlex.split(said.partition("as in: wordsieve ")[2]))
    assert results(journal) == [("Cy", 1500, "5")]


def test_a_replay_is_no_rival_of_the_real_game(journal):
    journal.import_text("Archive July 28, 2025\nWordle 1,500 2/6\nWordle 1,500 5/6")
    assert results(journal) == [("me", 1500, "5")]


def test_two_results_from_one_sender_wait_to_be_settled(journal, run):
    sent = ["Bob asked me to post his\nWordle 1,500 2/6", "Wordle 1,500 5/6", "Wordle 1,501 4/6"]
    imported = journal.import_text("".join(f"28/07/2025, 09:05 - Cy D: {text}\n" for text in sent))
    assert (results(journal), imported.skipped) == ([("Cy D", 1501, "4")], 2)
    assert "Wordle 1,500 2/6 and then Wordle 1,500 5/6" in imported.notices[1]
    assert run("", *shlex.split(imported.notices[1].partition("wordsieve ")[2])).code == 0
    assert ("Cy D", 1500, "5") in results(journal)


def test_a_header_alone_is_no_rival_of_its_grid(journal):
    assert journal.import_text(from_ann(f"Wordle 1,234 2/6\n{TWO}")).skipped == 0


@pytest.mark.parametrize(
    "message", ["@Bob beat this Wordle 1,234 2/6", "@Bob ha\nWordle 1,234 2/6"]
)
def test_a_message_that_opens_with_a_mention_is_no_preview(journal, message):
    journal.import_text(f"Ann Lee — 09:05\n{message}\nBob — 09:06\n{THREE}")
    assert results(journal) == GAMES


def test_the_preview_of_a_reply_costs_nobody_their_game(journal):
    preview = "@Ann Lee\nWordle 1,234 2/6 ⬛🟨⬛⬛🟨"
    journal.import_text(f"Ann Lee — 09:05\n{TWO}\n{preview}\nBob — 09:06\n{THREE}")
    assert results(journal) == GAMES


@pytest.mark.parametrize(
    "record",
    [{"sender": "Cy", "forwarded": True}, {"name": "Cy", "user_id": 5, "sender_type": "bot"}],
)
def test_an_exports_forwards_and_bots_are_nobody(journal, record):
    records = [{"sender": "Ann", "text": TWO}, record | {"text": THREE}]
    assert journal.import_text(json.dumps(records)).players == {"Ann": 1}


def test_imessages_threads_reactions_and_me(journal):
    reply = f"Jul 28, 2025  8:03:02 AM\n+15551234567\n{THREE}"
    text = (
        f"Jul 28, 2025  8:01:02 AM\nMe\n{TWO}\nTapbacks:\nLoved by Cy\n"
        + "".join(f"    {line}\n" for line in reply.splitlines())
        + f"\n{reply}\nThis message responded to an earlier message.\n"
        + f"\nJul 28, 2025 10:04:02 AM\nCy\nLiked “{TWO}”\n"
    )
    journal.import_text(text, player="Ann")
    assert results(journal) == [("+15551234567", 1234, "3*"), ("Ann", 1234, "2")]


def as_meta_writes(text):
    return text.encode().decode("latin-1")


EXPORTS = {
    "Messenger": lambda n, t: {"sender_name": as_meta_writes(n), "content": as_meta_writes(t)},
    "Messenger, encrypted": lambda name, text: {"senderName": name, "text": text},
    "GroupMe": lambda name, text: {"name": name, "user_id": str(len(name)), "text": text},
    "Google Chat": lambda name, text: {"creator": {"name": name}, "text": text},
    "Matrix": lambda name, text: {"sender": name, "content": {"body": text}},
}


@pytest.mark.parametrize("app", EXPORTS)
def test_other_apps_json(journal, write, app):
    messages = [EXPORTS[app](*post) for post in POSTS]
    check_import(
        journal, write(json.dumps(messages if app == "GroupMe" else {"messages": messages}))
    )
    assert journal.games()[0].grid == ("BYBBY", "GGGGG")
    assert journal.import_text(json.dumps([EXPORTS[app]("Zoë 🦊", TWO)])).players == {"Zoë 🦊": 1}


def test_an_export_with_the_newest_first_gives_the_latest_name(journal):
    posts = [(3, "Tom", "hello"), (2, "Tom 🐢", TWO)]
    records = [{"created_at": at, "name": n, "user_id": "1", "text": t} for at, n, t in posts]
    journal.import_text(json.dumps(records))
    assert results(journal) == [("Tom", 1234, "2")]


def test_a_phones_table_names_the_other_party_in_what_was_sent(journal):
    rows = f'Incoming,Bob,"{THREE}"\nOutgoing,Bob,"{TWO}"\n'
    journal.import_text("Type,Sender Name,Text\n" + rows, player="Ann Lee")
    assert results(journal) == GAMES


@pytest.mark.parametrize("with_data", [False, True])
def test_the_folder_of_signal_export(journal, tmp_path, write, with_data):
    (tmp_path / "Family").mkdir()
    write(chat("[2025-07-28 09:05:01] {}: "), "Family/chat.md")
    if with_data:
        lines = (json.dumps({"sender": name, "body": text, "quote": ""}) for name, text in POSTS)
        write("\n".join(lines), "Family/data.json")
    assert journal.import_file(tmp_path).added == 2
    assert results(journal) == GAMES


SUMMARY = (
    "**Your group is on a 5 day streak!** 🔥 Here are yesterday's results:\n"
    "👑 3/6: @Ann Lee\n4/6: @Bob @Cy\\_1\nX/6: @Dee\n"
)
SUMMED_UP = [("Ann Lee", 1500, "3"), ("Bob", 1500, "4"), ("Cy_1", 1500, "4"), ("Dee", 1500, "X")]


@pytest.mark.parametrize(
    "opening",
    [
        "[7/29/2025 9:05 AM] Wordle#2092\n",
        "[29-Jul-25 09:05 AM] Wordle\n",
        "Wordle\nAPP\n — 29/07/2025 09:05\n",
        "WordleAPP — 7/29/25, 9:05 AM\n",
    ],
)
def test_discords_summary_as_text(journal, opening):
    journal.import_text(opening + SUMMARY)
    assert results(journal) == SUMMED_UP


def test_discords_summary_as_json(journal):
    text = SUMMARY.replace("@Ann Lee", "<@1>").replace("@Bob", "<@!2> <@9>")
    summary = {
        "author": {"id": "7", "name": "Wordle", "isBot": True},
        "timestamp": "2025-07-29T23:05:00.123-07:00",
        "content": text,
        "mentions": [{"id": "1", "name": "ann_1", "nickname": "Ann Lee"}],
    }
    own = {"author": {"id": "2", "name": "Bob"}, "content": "Wordle 1,500 4/6"}
    imported = journal.import_text(json.dumps({"messages": [own, summary]}))
    assert results(journal) == SUMMED_UP
    assert (imported.already_known, imported.skipped) == (1, 1)


def test_discords_summary_as_csv(journal):
    row = f'7,Wordle#2092,2025-07-29T09:05:00.0000000+00:00,"{SUMMARY}"'
    journal.import_text(f"AuthorID,Author,Date,Content\n{row}")
    assert results(journal) == SUMMED_UP


@pytest.mark.parametrize(
    ("more", "puzzle"),
    [
        ("[25/08/2025 9:05] Eve\nhello", 1509),
        ("[08/25/2025 9:05] Eve\nhello", 1479),
        ("[07/08/2025 9:06] Dee\nWordle 1,510 2/6", 1509),
        ("[07/09/2025 9:06] Wordle\nDee was playing", 1479),
    ],
)
def test_the_rest_of_a_chat_settles_a_summarys_date(journal, more, puzzle):
    journal.import_text(f"[07/08/2025 9:05] Wordle\n{SUMMARY}\n{more}")
    assert [game.puzzle for game in journal.games("Bob")] == [puzzle]


@pytest.mark.parametrize(
    "opening",
    [
        *("", "[07/08/2025 9:05] Wordle\n", "Wordle\nAPP\n — Today at 9:05 AM\n"),
        *("Wordle\nAPP\n — Yesterday at 9:05 AM\n", "Wordle\nAPP\n — 09:05\n"),
    ],
)
def test_a_summary_whose_date_is_unclear(journal, opening):
    with pytest.raises(FileError, match=r'4 grids from a Discord .* unclear, as "Today at"'):
        journal.import_text(opening + SUMMARY)


@pytest.mark.parametrize("order", [list, reversed])
def test_the_streak_numbers_summaries_that_come_at_any_hour(journal, order):
    messages = json.loads((FIXTURES / "discord-summaries.json").read_text("utf-8"))["messages"]
    journal.import_text(json.dumps(list(order(messages))))
    games = [(game.puzzle, game.score) for game in journal.games("Ann")]
    assert games == [(1808, 2), (1809, 3), (1810, 4), (1812, 1)]


def test_a_broken_streak_starts_the_count_again(journal):
    sent = [("26/2025 9:10 AM", 7), ("27/2025 11:40 PM", 1), ("29/2025 12:10 PM", 2)]
    journal.import_text(
        "".join(f"[7/{at}] Wordle\n{SUMMARY.replace('a 5', f'a {n}')}" for at, n in sent)
    )
    assert [game.puzzle for game in journal.games("Bob")] == [1497, 1499, 1500]


@pytest.mark.parametrize(
    "passed_on",
    [
        f"[7/28/2025 9:05 AM] Bob\n\n{{Forwarded Message}}\n{TWO}\nOriginally sent: 7/28/2025",
        f"[7/28/2025 9:05 AM] Bob\nlook\n\n{{Embed}}\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob\n>>> see\n{TWO}",
        f"[7/28/2025 9:05 AM] Wordle#2092\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob: [Forwarded from Ann]\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob forwarded from Ann:\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob: hi\nAnn\n9:06 AM\n{TWO}",
        f"[7/28/25 9:04] Ann: hi\n[7/28/25 9:04] Cy: hi\n[7/28/25 9:05] so there\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob: [28/07, 09:01] Cy: {TWO}",
        f"[7/28/2025 9:05 AM] Bob: hi\nAnn (2025-07-28 09:06)\n{TWO}",
        f"[7/28/2025 9:05 AM] Bob: hi\nAnn — Today at 9:06 AM\n{TWO}",
    ],
)
def test_anothers_game_never_displaces_the_senders_own(journal, passed_on):
    later = f"[7/28/2025 9:07 AM] Bob\n{THREE}\n\n[7/28/2025 9:08 AM] Bob\nphew"
    imported = journal.import_text(f"{passed_on}\n\n{later}")
    assert results(journal) == GAMES[1:]
    assert imported.skipped


UNKNOWN_OPENINGS = [
    "{}\n",
    "{}:\n",
    "{}: ",
    "> {}:\n",
    "{}\nhello there, all of you\n",
    "<{}> ",
    "{} - ",
    "{} wrote\n",
    "09:05\t{}\t",
    "[{}] [오전 9:05] ",
    "{} (9:05 AM)\n",
    "{}, Mon 9:05 AM\n",
    "{}\nJul 28, 2025 8:01:02 am\n",
    "2025-07-28 {}: ",
    "28/07/2025 09:05 | {} | ",
    "**{}** ",
    "u/{} • 2h ago\n",
    "{} shared a result\n",
    "From: {}\nSubject: today\n\n",
    "family chat,{},",
    "2025-07-28 09:05:01 From {} to Everyone:\n",
    "[2025-07-28 09:05] <{}> look: ",
]


@pytest.mark.parametrize("opening", UNKNOWN_OPENINGS)
@pytest.mark.parametrize(
    "names", [("Ann Lee", "Bob"), ("ann", "+44 7700 900123"), ("小明", "Åsa"), ("big ann", "🐢")]
)
def test_a_layout_that_is_not_known_stores_nothing(journal, opening, names):
    games = TWO, THREE.replace("234", "235")
    text = "\n\n".join(opening.format(name) + game for name, game in zip(names, games, strict=True))
    with pytest.raises(FileError, match="unclear"):
        journal.import_text(text)
    assert not journal.path.exists()


@pytest.mark.parametrize(
    "text", [f"Ann: {TWO}", f"{TWO}\n– Ann", "Wordle 900 3/6 (Ann)", f"{TWO}\n> Wordle 1,234 2/6"]
)
def test_a_doubtful_text_needs_its_player_named(journal, run, text):
    assert "--player" in run("journal import -", stdin=text).err
    with pytest.raises(FileError, match="unclear"):
        api.handle("journal-import", {"text": text})
    assert journal.import_text(text, "Cy").players == {"Cy": 1}


@pytest.mark.parametrize(
    "remark", ["Monday\n", "July 28\n", "28/07/2025\n", "That took me ages!\n", "---\n"]
)
def test_a_remark_names_nobody(journal, remark):
    text = f"{remark}{TWO}\nSkill 90/99\nhttps://example.com/x\n{remark}Wordle 9 X/6"
    assert journal.import_text(text).players == {"me": 2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Daily Wordle+ #1289 2/6", "another game"),
        (TWO.replace("Wordle", "Wordle+"), "another game"),
        (f"Not {TWO}", "another game"),
        (f"Anti-{TWO}", "another game"),
        ("Star Wordle 300 2/6", "another game"),
        (TWO.replace("Wordle 1,234", "La palabra del día #900"), "another game"),
        ("With 5 hints:\nWordle 1,887 1/6\n\n🟩🟩🟩🟩🟩", "practice"),
        (TWO.replace("Wordle", "Scoredle").replace(" 1,234", ""), "no puzzle's number"),
        ("Wordle 12,345 2/6", "not out yet"),
        ("Wordle 1,902 2/6", "not out yet"),
        ("Wordle 1,234 2/6\n🟩🟩🟩🟩🟨\n🟩🟩🟩🟩🟩", "no answer gives"),
    ],
)
def test_what_is_no_real_puzzle(journal, text, cause):
    imported = journal.import_text(f"[9:05] Ann: {text}\n[9:06] Bob: Wordle 1,901 4/6")
    assert (imported.players, imported.skipped) == ({"Bob": 1}, 1)
    assert cause in imported.notices[0]


def test_an_archive_game_counts_but_mends_no_streak(journal):
    games = ["Wordle 1,500 3/6", "Wordle 1,502 3/6", "Archive July 29, 2025\nWordle 1,501 4/6"]
    journal.import_text("".join(f"31/07/2025, 09:05 - Ann: {game}\n" for game in games))
    journal.import_text("\n".join(games))
    assert [(p.games, p.streak, p.best_streak) for p in journal.stats()] == [(3, 1, 1)] * 2


def test_namesakes_keep_their_numbers_in_a_later_export(journal):
    first, second = telegram("Alex", TWO), telegram("Alex", THREE, from_id="user2")
    journal.import_text(json.dumps([first, second]))
    journal.rename("Alex (2)", "Alex B")
    later = second | {"text": "Wordle 9 4/6"}
    assert journal.import_text(json.dumps([later])).players == {"Alex B": 1}
    assert journal.import_text(json.dumps([second, first])).already_known == 2


def test_an_import_has_one_budget(journal, write, monkeypatch):
    monkeypatch.setattr("wordsieve.journal.sources._MOST_BYTES", 5_000_000)
    with pytest.raises(FileError, match=r"limit for one import.*2,000,000 lines"):
        journal.import_file(write(zipped({"chat.txt": TWO + "\n" * 2_000_001}), "chat.zip"))
    upload = {"name": "a.zip", "base64": base64.b64encode(zipped({"a.txt": "a" * 10**6})).decode()}
    monkeypatch.delattr(zipfile.ZipFile, "open")  # nothing is unpacked
    with pytest.raises(FileError, match="limit for one import is 5 MB"):
        api.handle("journal-import", {"files": [upload] * 6})


def test_what_is_skipped_is_said(journal):
    text = f"{TWO}\nWordle 9 4/6\n🟩🟩🟩🟩🟩\nWordle 8 4/9\nWordle 99,999 1/6"
    imported = journal.import_text(text)
    assert (imported.added, imported.skipped) == (1, 3)
    causes = ["another game", "disagree", "not out yet"]
    assert all(cause in notice for cause, notice in zip(causes, imported.notices, strict=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1", "not a text file"),
        ("11/4/24, 9:05 AM - Ann: hello", "no Wordle game"),
        (CONNECTIONS, "Nothing was added.*\n.*1 grid of another game"),
        (json.dumps({"messages": [telegram("Ann", TWO)] * 2})[:-9], "not valid JSON"),
        ("[" * 100_000 + "{", "no Wordle game"),
        ('[{"a":' * 100_000, "not valid JSON"),
        ('{"words": []}', "has no messages"),
        ('{"format": "wordsieve-tree", "version": 1}', "not a wordsieve journal"),
        ('{"format": "wordsieve-journal", "version": 99}', "newer release"),
        (f"Here:\n{json.dumps([telegram('Ann', TWO)])}\nBye", "other text around it"),
        ("".join(f"<{s}> Wordle {n} {s}/6\n" for n in "789" for s in "34"), "several people"),
        (f"{TWO}\n{THREE}\nWordle 8 3/6\nWordle 9 3/6", "two results for one puzzle"),
        (f"<!DOCTYPE html><div>{TWO}</div>", "web page"),
        (zipped({"_chat.txt": TWO})[:-30], "zip archive"),
        (zipped({"a.txt": TWO, "b.json": '{"cut'}), "b.json.* not valid JSON"),
        ("player,puzzle,score\nAnn,1,3\nAnn,2,three", "'Ann,2,three' is no game"),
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
