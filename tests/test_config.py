import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import make_url

from guessbot import config

NAMES = """DISCORD_TOKEN DATABASE_URL CHAT_GUESSES RUN_PROGRAMS RETENTION_DAYS
SHARD_COUNT SHARD_IDS METRICS_PORT METRICS_HOST HTTPS_PROXY NO_PROXY SSL_CERT_FILE"""
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES.split():
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)

    def from_file(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return config.load()

    return from_file


@pytest.fixture
def load_as_docker(load, monkeypatch):
    """`docker run --env-file` splits each line at its first equals sign, and does no more."""

    def from_environment(text):
        with monkeypatch.context() as patch:
            for name, _, typed in (line.partition("=") for line in text.splitlines()):
                patch.setenv(name, typed)
            return load("")

    return from_environment


@pytest.fixture(params=["load", "load_as_docker"])
def load_either_way(request):
    return request.getfixturevalue(request.param)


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


def test_backslashes_mean_themselves(load):
    url = load(r'DATABASE_URL="sqlite:///a\new\b.db"').database_url
    assert url.database.endswith(r"a\new\b.db")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_a_garbled_looking_file_is_still_text(load, encoding):
    text = "DISCORD_TOKEN=´aBcD3f.9-Zq´\nDATABASE_URL=postgres://me:p£$^&*(x@h/db"
    assert load(text, encoding).database_url.password == "p£$^&*(x"


def test_a_file_that_is_no_text_is_named(load):
    with pytest.raises(config.BadSetting, match="as text"):
        load("\x81\x8d\x8f", "latin-1")


@pytest.mark.parametrize("unset", ["${SCHOOL}", "${SCHOOL-north}", "${SCHOOL:?}", "${}"])
@pytest.mark.parametrize("line", ["DATABASE_URL=sqlite:///{}.db", "SSL_CERT_FILE={}.pem"])
def test_an_unset_name_is_refused(load_either_way, line, unset):
    with pytest.raises(config.BadSetting, match=re.escape(f"holds {unset}, which is not set")):
        load_either_way(line.format(unset))


@pytest.mark.parametrize("meant", NAMES.split())
def test_a_misspelt_setting_is_refused_in_the_file_and_named_in_the_environment(
    load, load_as_docker, caplog, meant
):
    with pytest.raises(config.BadSetting, match=f"Did you mean {meant}") as refused:
        load(f"{meant[:-1].lower()}=hunter2")
    load_as_docker(f"{meant[:-1]}=hunter2")
    assert f"Did you mean {meant}" in caplog.text
    assert "hunter2" not in caplog.text + str(refused.value)


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("RETENTION=30", ["RETENTION"]),
        ("DISCORD_TOKEN=a\nDISCORD_TOKEN_2=b", ["DISCORD_TOKEN_2"]),
        ("POSTGRES_PASSWORD=a\nTZ=UTC", []),
        ("METRIC_PORT=9100\nMETRICS_PORT=${METRIC_PORT}", []),
    ],
)
def test_other_names_may_share_the_file(load, monkeypatch, caplog, text, warned):
    monkeypatch.setattr(os, "environ", {"NIX_SSL_CERT_FILE": "a", "SSL_CERT_DIR": "b"})
    load(text)
    assert [message.split()[0] for message in caplog.messages] == warned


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


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ('CHAT_GUESSES="true"', "chat_guesses", True),
        ("chat_guesses=“yes” # for races", "chat_guesses", True),
        ("RUN_PROGRAMS=false", "run_programs", False),
        ("RUN_PROGRAMS=", "run_programs", True),
        ("RETENTION_DAYS='30'", "retention_days", 30),
        ("RETENTION_DAYS=\u200b30\xa0", "retention_days", 30),
        ('RETENTION_DAYS=""', "retention_days", 365),
        ("RETENTION_DAYS= # later", "retention_days", 365),
        ("RETENTION_DAYS=${RETENTION_DAYS:-30}", "retention_days", 30),
        ("METRICS_PORT=9100 # prom", "metrics_port", 9100),
        ("A='91' # c\nb=${A}0\nMETRICS_PORT=${b}0", "metrics_port", 9100),
        ('METRICS_HOST="0.0.0.0"', "metrics_host", "0.0.0.0"),
        ("SHARD_COUNT=4\nSHARD_IDS='0,1' # ours", "shard_ids", (0, 1)),
        ("DISCORD_TOKEN=abc # mine", "token", "abc"),
        ("https_proxy='http://me:a$b@proxy:3128'", "proxy", "http://me:a$b@proxy:3128"),
    ],
)
def test_one_file_means_the_same_however_it_arrives(load, load_as_docker, text, field, value):
    from_file = load(text)
    assert getattr(from_file, field) == value
    assert replace(load_as_docker(text), token_origin=from_file.token_origin) == from_file


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sqlite:///guessbot.db # on the volume", "guessbot.db"),
        ('"sqlite:///guessbot.db" # on the volume', "guessbot.db"),
        ("'sqlite:///class #2.db'", "class #2.db"),
        ("sqlite:///C# club.db", "C# club.db"),
        ("sqlite:///${SCHOOL}.db", "north.db"),
        ("sqlite+aiosqlite:///games.db", "games.db"),
    ],
)
def test_a_new_database_gets_the_name_that_was_meant(load_either_way, monkeypatch, typed, name):
    monkeypatch.setenv("SCHOOL", "north")
    assert load_either_way(f"DATABASE_URL={typed}").database_url.database == str(Path.cwd() / name)


def test_the_files_that_exist_do_not_change_what_a_setting_means(load_either_way):
    Path("a.db # b").touch()
    assert load_either_way("DATABASE_URL=sqlite:///a.db # b").database_url.database.endswith("a.db")


@pytest.mark.parametrize("password", ["a #b", "a.db#b", "a$b", "it's"])
def test_a_password_stays_whole(load_either_way, password):
    loaded = load_either_way(f"DATABASE_URL=postgres://me:{password}@host/db")
    assert loaded.database_url.password == password


@pytest.mark.parametrize(
    ("handed_out", "query"),
    [
        ("postgres://{}?pgbouncer=true&connection_limit=1", {}),
        ("postgresql://{}?schema=public", {}),
        ("postgresql://{}?schema=games", {"options": '-csearch_path="games"'}),
        ("postgres://{}?sslmode=require&supa=base-pooler.x", {"sslmode": "require"}),
        ("postgresql+asyncpg://{}?ssl=verify-full", {"sslmode": "verify-full"}),
        ("postgresql+psycopg2://{}?sslmode=no-verify", {"sslmode": "require"}),
        ("jdbc:postgresql://{}?ssl=true", {"sslmode": "require"}),
        ("psql 'postgresql://{}?channel_binding=require'", {"channel_binding": "require"}),
        ("postgres://{}?channelBinding=require", {"channel_binding": "require"}),
        ("jdbc:postgresql://{}?connectTimeout=9&prepareThreshold=0", {"connect_timeout": "9"}),
        ("postgres://{}?sslMode=require&sslaccept=accept_invalid_certs", {"sslmode": "require"}),
        (
            "postgres://{}?sslmode=require&sslaccept=strict&sslcert=ca.pem",
            {"sslmode": "verify-full", "sslrootcert": "ca.pem"},
        ),
        ('psql "postgres://{}" # from the console', {}),
        ("psql postgres://{}", {}),
    ],
)
def test_urls_as_providers_hand_them_out(load_either_way, handed_out, query):
    place = "me:pw@host:6543/db"
    url = load_either_way(f"DATABASE_URL={handed_out.format(place)}").database_url
    assert url == make_url(f"postgresql+psycopg://{place}").set(query=query)
