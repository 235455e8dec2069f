from pathlib import Path

import pytest

from guessbot import config

NAMES = """DISCORD_TOKEN DATABASE_URL CHAT_GUESSES RETENTION_DAYS
SHARD_COUNT SHARD_IDS METRICS_PORT METRICS_HOST"""
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES.split():
        monkeypatch.delenv(name, raising=False)

    def from_file(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return config.load()

    return from_file


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_every_notepad_encoding(load, encoding):
    loaded = load("DISCORD_TOKEN=“abc.d-e_f”\r\nDATABASE_URL=sqlite:///données.db\r\n", encoding)
    assert loaded.token == "abc.d-e_f"
    assert loaded.database_url.database == str(Path("données.db").resolve())


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="abc"',
        "DISCORD_TOKEN = 'abc' # mine",
        "DISCORD_TOKEN=„abc“",
        "DISCORD_TOKEN=«\xa0abc\xa0»",
        'DISCORD_TOKEN="abc”',
        "DISCORD_TOKEN=Bot abc",
        "export DISCORD_TOKEN=`Bot abc`",
        "Discord_token=\u200babc\xa0",
    ],
)
def test_a_token_as_people_paste_it(load, line):
    loaded = load(line)
    assert loaded.token == "abc" and "abc" not in repr(loaded)


def test_backslashes_and_dollars_mean_themselves(load):
    assert load(r'DATABASE_URL="sqlite:///a\new\b${x}.db"').database_url.database.endswith(
        r"a\new\b${x}.db"
    )


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    monkeypatch.setenv("RETENTION_DAYS", "")
    loaded = load("DISCORD_TOKEN=inner\nRETENTION_DAYS=30\nSHARD_COUNT=4\nSHARD_IDS=0, 1")
    assert (loaded.token, loaded.retention_days, loaded.shard_ids) == ("outer", 30, (0, 1))


def test_the_example_names_every_setting_and_changes_no_default(load):
    assert all(f"{name}=" in EXAMPLE.read_text() for name in NAMES.split())
    assert load(EXAMPLE.read_text()) == load("")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("# mine\n\nhunter2", "Line 3"),
        ("DISCORD_TOKEN: hunter2", "Line 1"),
        ("DISCORD_TOKEN=hunter2 and more", "DISCORD_TOKEN"),
        ("DATABASE_URL=mysql://me:hunter2@host/db", "DATABASE_URL"),
        ("DATABASE_URL=postgres://me:hunter2@host:port/db", "DATABASE_URL"),
        ("DATABASE_URL=postgres://me:a@hunter2@host/db", "%40"),
        ("DATABASE_URL=sqlite:///a\0b.db", "DATABASE_URL"),
        ("DATABASE_URL=sqlite://", "DATABASE_URL"),
        ("DATABASE_URL=sqlite:///:memory:", "DATABASE_URL"),
        ("CHAT_GUESSES=maybe", "CHAT_GUESSES"),
        ("RETENTION_DAYS=0", "RETENTION_DAYS"),
        ("METRICS_PORT=70000", "METRICS_PORT"),
        ("SHARD_IDS=0", "SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=0,2", "SHARD_IDS"),
    ],
)
def test_a_bad_setting_is_named_without_repeating_a_secret(load, text, named):
    with pytest.raises(config.BadSetting, match=named) as refused:
        load(text)
    assert "hunter2" not in str(refused.value)
