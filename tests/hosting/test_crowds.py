"""The benchmark's scenarios, small, for what can be counted in them."""

import sys

import pytest

from benchmarks.scenarios import boards, chat, crowds, heavy_jobs
from guessbot.chat.connection.window import CONNECTIONS


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on open files")
async def test_a_crowd_does_not_run_the_host_out_of_files(tmp_path):
    crowd = await crowds.few_files(tmp_path, 400)
    assert crowd.answered and not crowd.ran_out_of_files


async def test_deadlines_at_a_restart_stay_within_discords_limit(tmp_path):
    seen = await boards.deadlines(tmp_path, 80)
    assert seen.results == seen.boards_closed == 80 and not seen.refused


async def test_a_servers_chat_is_not_received(tmp_path):
    seen = await chat.chat(tmp_path, 20)
    assert seen.received == 0 and None not in (seen.back_after_guess, seen.back_after_command)


async def test_a_held_edit_does_not_hold_up_its_result(tmp_path):
    assert (await boards.held_edit(tmp_path, 30)).wait is not None


async def test_a_large_file_is_deferred(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy_jobs, "UPLOADS", 1)
    (report,) = (await heavy_jobs.upload(tmp_path, 100)).slow.delivered
    assert report.deferred


async def test_what_a_flood_leaves_unanswered_mostly_stores_nothing(tmp_path):
    # So far from Discord that the connections, and not this machine's speed, leave a third over.
    crowd = await crowds.at_once(tmp_path, 1500, round_trip=0.4)
    assert crowd.answered and crowd.unanswered
    # Only a reply that is on its way when the machine stalls can come too late for its move.
    assert crowd.stored_unanswered <= CONNECTIONS


async def test_more_boards_than_the_limit_allows_are_all_drawn_without_refusals(tmp_path):
    seen = await boards.boards(tmp_path, 100, seconds=12)
    assert seen.refused.total() < 10 and not seen.refused["global"]
    assert min(seen.busy.edits + seen.calm.edits) > 0 and None not in seen.result_waits
