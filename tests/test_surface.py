import surface


def pinned(*, printed):
    return {n: parts for n, parts in surface.pinned().items() if n.startswith("json ") == printed}


def test_names_flags_and_routes_are_pinned():
    assert surface.as_sets(surface.names()) == pinned(printed=False)


def test_every_command_s_json_keys_are_pinned(corpora, monkeypatch):
    monkeypatch.setattr("wordsieve.nyt.fetching.sleep", lambda _: None)
    with_json = {n for n, flags in surface.names().items() if "--json" in flags}
    assert with_json == {
        f"wordsieve {command}" for command in [*surface.LINES, "site"]
    }  # see tests/site
    assert surface.as_sets(surface.json_keys()) == pinned(printed=True)
