import json

from tests.chat.steps import duel, win, win_race


async def test_the_export_reads_as_the_cards_do(world):
    ann = world.ann
    await win_race(world, ann, world.bob)
    await duel(world, [1], [2, 1])
    await win(world, ann, 1, secret=25)
    await ann("daily")
    (text,) = (await ann.press(await ann("privacy"), "Export")).files.values()
    data = json.loads(text)
    kinds = {part: [row["kind"] for row in data[part]] for part in data if part.endswith("_won")}
    assert kinds == {"races_won": ["race"], "giveaways_won": [], "duels_won": ["duel"]}
    assert {row["waste"] for row in data["leaderboard_totals"]} == {0.19}
    assert data["daily_entries"][0]["day"] == data["games"][-1]["day"] == "2026-01-01"
