"""What an organiser asks of a server and does with it, through the API and scripted players."""

import csv
import io
import json
import time
from contextlib import ExitStack

from testbed.commands import wait_until
from tests.released.wire import Api

PLAY_PATIENCE = 120


def api_of(release, server):
    """The key is the recorded one, so a server that had made another would refuse it."""
    return Api(server.port, (release.server_folder / "admin.key").read_text(encoding="ascii"))


def report(api, name):
    """A tournament's report once every pair is seated, without what depends on time or chance."""

    def seated():
        found = api.get("tournaments", name)
        return (found["held"] or all(pair["room"] for pair in found["playing"])) and found

    found = wait_until(seated, f"the pairs of {name} to be seated")
    for pair in found["playing"]:
        del pair["room"], pair["forfeit_seconds"]
    return found


def all_results(api):
    rows, query = [], ""
    while True:
        page = json.loads(api.fetch("GET", f"results?size=40&utc_offset=0{query}"))
        rows += page["results"]
        if not page.get("next"):
            return rows
        query = f"&before={page['next']}"


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def download(api, path):
    return csv_rows(api.fetch("GET", path).decode("utf-8-sig"))


def wait_for_voidings(release, api):
    """The release was killed with results still to void, which a server does after it starts."""

    def voided(rows):
        return {row["match"] for row in rows if row["voided"] == "1"}

    expected = voided(csv_rows("\n".join(release.answers["results.csv"])))
    wait_until(lambda: voided(download(api, "results.csv")) >= expected, "results to be voided")


def play_until(done, winners, losers):
    """Everyone gets ready, and the losers drop every piece where it appears."""

    def step():
        if done():
            return True
        for client in losers * 3:
            client.send(type="press", key="drop")
        time.sleep(0.2)  # This keeps the keys well under the server's rate limit.
        return False

    for client in (*winners, *losers):
        client.send(type="ready")
    wait_until(step, "the rounds to be played", PLAY_PATIENCE)


def wait_for_seat(client, tournament):
    """An entrant who arrives is put in the tournament's own room, and then moved to their set's."""
    while client.receive("room")["name"] == tournament:
        pass


def play_out_sets(release, server, api, pairs):
    """`pairs` gives a tournament's name one of its sets in play. Whoever leads that set wins it."""

    def decided():
        return all(
            pair["key"] in [it["key"] for it in api.get("tournaments", name)["sets"]]
            for name, pair in pairs.items()
        )

    with ExitStack() as stack:
        leaders, others = [], []
        for name, pair in pairs.items():
            for player, wins in zip(pair["players"], pair["wins"], strict=True):
                client = stack.enter_context(release.connect(server, player))
                wait_for_seat(client, name)
                (leaders if wins == max(pair["wins"]) else others).append(client)
        play_until(decided, leaders, others)


def decide_the_rest(api, name):
    """Give each set that is left to its second player, and return the last report."""
    while playing := api.get("tournaments", name)["playing"]:
        api.send("POST", "tournaments", name, "sets", playing[0]["key"], "score", wins=[1, 2])
    return report(api, name)


def carry_on(release, server, names):
    """Finish tournaments: one begun set of each is played out, and the organiser decides the rest.

    Returns their last reports, in which the id of each match that was played here is "new".
    """
    api, pairs = api_of(release, server), {}
    old_matches = {replay["file"].removesuffix(".replay") for replay in release.answers["replays"]}
    for name in names:
        api.send("PATCH", "tournaments", name, held=False)
        pairs[name] = next(pair for pair in report(api, name)["playing"] if any(pair["wins"]))
    play_out_sets(release, server, api, pairs)
    reports = {name: decide_the_rest(api, name) for name in names}
    for last in reports.values():
        for entrant in last["entrants"]:
            del entrant["present"]
        for decided in last["sets"]:
            decided["matches"] = [it if it in old_matches else "new" for it in decided["matches"]]
    return reports
