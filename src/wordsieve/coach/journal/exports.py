"""Who wrote what in the JSON that Telegram, Slack and Discord's exporters write, or their CSV."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from wordsieve.coach.journal.posts import Post

Record = Mapping[str, Any]


def exported_posts(document: Any, users: Mapping[str, str]) -> list[Post]:
    """The messages in an export, if it is one. `users` names Slack's accounts."""
    messages = (_message(record, users) for record in _message_records(document))
    return [message for message in messages if message is not None]


def slack_users(document: Any) -> dict[str, str]:
    """Each account's name, from a Slack export's users.json."""
    return {
        _text(user, "id"): _slack_name(_part(user, "profile")) or _slack_name(user)
        for user in _records(document)
    }


def _message_records(document: Any) -> Iterator[Record]:
    if not isinstance(document, dict):
        yield from _records(document)
        return
    yield from _records(document.get("messages"))
    for key in ("chats", "left_chats"):  # a whole Telegram account
        for chat in _records(_part(document, key).get("list")):
            yield from _records(chat.get("messages"))


def _message(record: Record, users: Mapping[str, str]) -> Post | None:
    if "from" in record or "from_id" in record:
        return _telegram(record)
    if "user" in record or "user_profile" in record or "ts" in record:
        return _slack(record, users)
    if "author" in record:
        return _discord(record)
    return None


def _telegram(record: Record) -> Post:
    """A message's text is a string, or a list of strings and styled pieces."""
    account, content = _text(record, "from_id"), record.get("text")
    pieces = content if isinstance(content, list) else [content]
    text = "".join(_text(p, "text") if isinstance(p, dict) else str(p or "") for p in pieces)
    if record.get("forwarded_from", record.get("from")) != record.get("from"):
        return Post(None, text)  # the game is not the sender's
    return Post(_text(record, "from") or account, text, account)


def _slack(record: Record, users: Mapping[str, str]) -> Post:
    account = _text(record, "user")
    name = users.get(account) or _slack_name(_part(record, "user_profile"))
    text = _text(record, "text").replace("&gt;", ">")
    return Post(name or _text(record, "user_name", "username") or account, text, account)


def _slack_name(profile: Record) -> str:
    return _text(profile, "real_name", "display_name", "name")


def _discord(record: Record) -> Post:
    author = _part(record, "author")
    name = _text(author, "nickname", "global_name", "name", "username") or _text(record, "author")
    return Post(name, _text(record, "content"), _text(author, "id") or _text(record, "authorid"))


def _records(value: Any) -> Iterable[Record]:
    return (item for item in value if isinstance(item, dict)) if isinstance(value, list) else ()


def _part(record: Record, key: str) -> Record:
    part = record.get(key)
    return part if isinstance(part, dict) else {}


def _text(record: Record, *keys: str) -> str:
    """The first of some fields that holds text or a number."""
    return next((str(v) for key in keys if (v := record.get(key)) and isinstance(v, str | int)), "")
