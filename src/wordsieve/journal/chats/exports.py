"""Who wrote what in the JSON or CSV that chat apps and their exporters write."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from wordsieve.journal.chats.posts import Post

Record = Mapping[str, Any]

SENDER_KEYS = ("sender_name", "senderName", "sender", "author")
TEXT_KEYS = ("content", "text", "body", "message")


def exported_posts(document: Any, users: Mapping[str, str]) -> list[Post]:
    """The messages in an export, if it is one, oldest first. `users` names Slack's accounts."""
    messages = sorted(_message_records(document), key=_moment)
    return [post for record in messages for post in _posts(record, users)]


def slack_users(document: Any) -> dict[str, str]:
    """Each account's name, from a Slack export's users.json."""
    return {
        _text(user, "id"): _slack_name(part(user, "profile")) or _slack_name(user)
        for user in records(document)
    }


def _message_records(document: Any) -> Iterator[Record]:
    if not isinstance(document, dict):
        yield from records(document)
        return
    yield from records(document.get("messages", [document]))
    for key in ("chats", "left_chats"):  # a whole Telegram account
        for chat in records(part(document, key).get("list")):
            yield from records(chat.get("messages"))


def _moment(record: Record) -> int:
    """Messenger and GroupMe put the newest first."""
    moment = record.get("timestamp_ms", record.get("created_at"))
    return moment if isinstance(moment, int) else 0


def _posts(record: Record, users: Mapping[str, str]) -> list[Post]:
    if "from" in record or "from_id" in record:
        return [_telegram(record)]
    if "user" in record or "user_profile" in record or "ts" in record:
        return [_slack(record, users)]
    if "author" in record:
        return _discord(record)
    if "user_id" in record and "name" in record:  # GroupMe
        is_person = not record.get("system") and record.get("sender_type") != "bot"
        name = _text(record, "name") if is_person else None
        return [Post(name, _text(record, "text"), _text(record, "user_id") if name else "")]
    return [_plain(record)] if any(key in record for key in (*SENDER_KEYS, "creator")) else []


def _telegram(record: Record) -> Post:
    """A message's text is a string, or a list of strings and styled pieces."""
    account, content = _text(record, "from_id"), record.get("text")
    text = "".join(map(_piece, content if isinstance(content, list) else [content]))
    if record.get("forwarded_from", record.get("from")) != record.get("from"):
        return Post(None, text)  # the game is not the sender's
    return Post(_text(record, "from") or account, text, account)


def _piece(piece: Any) -> str:
    if not isinstance(piece, dict):
        return str(piece or "")
    text = _text(piece, "text")
    return f"\n{text}".replace("\n", "\n> ") + "\n" if piece.get("type") == "blockquote" else text


def _slack(record: Record, users: Mapping[str, str]) -> Post:
    account = _text(record, "user")
    name = users.get(account) or _slack_name(part(record, "user_profile"))
    text = _text(record, "text").replace("&gt;", ">")
    return Post(name or _text(record, "user_name", "username") or account, text, account)


def _slack_name(profile: Record) -> str:
    return _text(profile, "real_name", "display_name", "name")


def _discord(record: Record) -> list[Post]:
    """A message, after an empty one from each person whom it mentions, which gives their name."""
    author, text = part(record, "author"), _text(record, *TEXT_KEYS)
    named = [_from(user, "") for user in records(record.get("mentions"))]
    if author.get("isBot") or author.get("bot"):
        post = Post(None, text)
    elif author:
        post = _from(author, text)
    else:
        post = Post(_text(record, "author"), text, _text(record, "authorid"))
    return [*named, post._replace(stamp=_text(record, "timestamp", "date"))]


def _from(user: Record, text: str) -> Post:
    return Post(_text(user, "nickname", "global_name", "name", "username"), text, _text(user, "id"))


def _plain(record: Record) -> Post:
    """Messenger, Instagram, Signal, Google Chat, and whatever else has a sender and a text."""
    name = _text(record, *SENDER_KEYS) or _text(part(record, "creator"), "name")
    text = _text(record, *TEXT_KEYS) or _text(part(record, "content"), "body")
    if "sender_name" in record:  # Meta writes each byte of UTF-8 as a character
        with contextlib.suppress(UnicodeError):
            name, text = (field.encode("latin-1").decode() for field in (name, text))
    if _text(record, "forwarded", "is_forwarded", "isForwarded").lower() in ("1", "true"):
        return Post(None, text)
    # Exports of a phone's messages name the other party, whoever wrote.
    outgoing = _text(record, "is_from_me", "isFromMe", "from_me", "fromMe", "type", "direction")
    return Post("Me" if outgoing.lower() in ("1", "true", "outgoing", "sent") else name, text)


def records(value: Any) -> list[Record]:
    """The objects in a JSON value, if it is a list."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def part(record: Record, key: str) -> Record:
    """The object under a key, or an empty one."""
    value = record.get(key)
    return value if isinstance(value, dict) else {}


def _text(record: Record, *keys: str) -> str:
    """The first of some fields that holds text or a number."""
    for key in keys:
        if (value := record.get(key)) and isinstance(value, (str, int)):
            return str(value)
    return ""
