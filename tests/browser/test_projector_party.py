"""Climb and boss on the projector: its arithmetic in Node, and a round of each in a page."""

import random
from itertools import combinations

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.menu_driver import heading, press
from tests.browser.node import run_node
from tests.browser.test_projector import organise, rows
from tetris_core.scenery import ZONES, zone_at

_FIELDS = [(648, 666), (648, 510), (1332, 920)]
"""The climbers' room at 1024x768, the same with chat and an announcement, and at 1920x1080."""

_CLIMBS = """
    import { readFileSync } from "node:fs";
    import { fitTags, layOut } from "./watch/party/mountain-layout.js";
    console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(([width, height, steps]) => {
      const tags = fitTags(steps[0].length, 12, { width, height });
      let layout;
      const layouts = steps.map((it) => (layout = layOut(it, tags, height, layout?.spots)));
      return { tags, layouts };
    })));"""


def _climb(count, seed):
    """Everyone's heights, from the start to the end."""
    chance = random.Random(seed)
    paces = [chance.choice([0, 1, 2, 5, 20, 90][: 2 + seed % 5]) for _ in range(count)]
    steps = [[0] * count]
    for _ in range(7):
        steps.append([it + chance.randint(0, 2 * paces[n]) for n, it in enumerate(steps[-1])])
    return steps


def _overlaps(tags, spots):
    """Lanes are wider than tags, so only those in one lane can meet."""
    lanes = [[it["y"] for it in spots if it["lane"] == lane] for lane in range(tags["lanes"])]
    assert sum(map(len, lanes)) == len(spots)
    return sum(abs(a - b) < tags["height"] for lane in lanes for a, b in combinations(lane, 2))


@pytest.mark.parametrize("count", [1, 8, 30, 100])
def test_every_climber_is_legible_in_their_own_zone_and_covers_nobody(count):
    cases = [(*field, _climb(count, seed)) for field in _FIELDS for seed in range(10)]
    for (width, _, steps), it in zip(cases, run_node(_CLIMBS, cases), strict=True):
        tags = it["tags"]
        assert tags["font"] >= 14
        assert 4 * tags["font"] < tags["width"] < width / tags["lanes"]
        for heights, layout in zip(steps, it["layouts"], strict=True):
            assert not _overlaps(tags, layout["spots"]), heights
            assert layout["bands"][-1]["top"] >= 0
            for metres, spot in zip(heights, layout["spots"], strict=True):
                band, half = layout["bands"][zone_at(metres)], tags["height"] / 2
                assert band["top"] + half <= spot["y"] <= band["bottom"] - half


def test_tags_that_are_placed_by_height_alone_do_overlap():
    heights = _climb(30, 3)[-1]
    ((tags, _),) = [it.values() for it in run_node(_CLIMBS, [(*_FIELDS[0], [heights])])]
    spots = [{"lane": n % tags["lanes"], "y": 666 - it} for n, it in enumerate(heights)]
    assert _overlaps(tags, spots)


def test_beginners_are_told_apart_beside_an_expert_and_nobody_else_moves_when_one_climbs():
    steps = [[3, 8, 15, 30, 500], [3, 9, 15, 30, 500]]
    (it,) = run_node(_CLIMBS, [(*_FIELDS[0], steps)])
    before, after = ([(s["lane"], s["y"]) for s in layout["spots"]] for layout in it["layouts"])
    assert all(before[n][1] - before[n + 1][1] > 15 for n in range(4))
    assert after[1][1] < before[1][1]
    assert [after[0], *after[2:]] == [before[0], *before[2:]]


def test_a_name_is_hidden_only_while_something_passes_over_it_and_is_shortened_with_care():
    run_node("""
        import { deepEqual } from "node:assert";
        import { clearNames } from "./watch/party/mountain-layout.js";
        import { shortName } from "./watch/party/short-name.js";
        const at = (...places) =>
          clearNames(places.map(([x, y]) => ({ x, y, width: 100, height: 20 })));
        deepEqual(at([0, 0], [0, 20], [100, 0]), [true, true, true]);
        deepEqual(at([0, 0], [0, 10]), [true, false]);
        deepEqual(at([0, 0], [50, 10]), [false, true]);
        const names = ["Maximilian Schneider", "Alexandra Brown", "Alexandra Patel",
          "Pupil 12", "Pupil 3"];
        const within = (most) =>
          names.map((_, seat) => shortName(names, seat, (it) => it.length <= most));
        deepEqual(within(13),
          ["Maximilian S.", "Alexandra B.", "Alexandra P.", "Pupil 12", "Pupil 3"]);
        deepEqual(within(7), ["Maximi…", "Ale… B.", "Ale… P.", "Pup… 12", "Pupil 3"]);""")


def test_the_pages_find_the_zones_that_the_window_does():
    script = """
        import { zoneAt } from "./shared/party/zones.js";
        console.log(JSON.stringify(Array.from({ length: 500 }, (_, height) => zoneAt(height))));"""
    assert run_node(script) == [zone_at(height) for height in range(500)]
    assert zone_at(499) == len(ZONES) - 1


def test_a_moment_is_judged_against_the_players_own_play_and_a_fall_is_none():
    run_node("""
        import { deepEqual } from "node:assert";
        import { MomentFinder } from "./watch/party/moments.js";
        /** Each lock is the rows that it cleared, the stack after it, and the falls so far. */
        function kinds(hasZones, ...locks) {
          const finder = new MomentFinder(hasZones);
          let lines = 0;
          return [[0], ...locks].map(([rows, stack = 4, falls = 0], pieces) => {
            lines += rows;
            const last_lock = { cleared: Array(rows) };
            const status = { lines, rows_sent: 0, pieces, falls, piece: {}, last_lock };
            return finder.see({ well: Array(stack), status })?.kind ?? "";
          }).slice(1);
        }
        deepEqual(kinds(true, [0], [1], [1], [1], [2]), ["", "first_row", "", "zone", "big_clear"]);
        deepEqual(kinds(false, [4], [4], [2], [4]), ["big_clear", "", "", ""]);
        deepEqual(kinds(false, [1], [0, 15], [1, 12], [1, 7]), ["first_row", "", "", "recovery"]);
        deepEqual(kinds(false, [1], [0, 19], [0, 0, 1], [1, 2, 1]), ["first_row", "", "", ""]);""")


def test_the_spotlight_prefers_moments_gives_everyone_turns_and_leaves_before_a_fall():
    run_node("""
        import { equal } from "node:assert";
        import { SpotlightChoice, TURN_SECONDS } from "./watch/party/spotlight-choice.js";
        const room = (count) => Array.from({ length: count }, (_, seat) =>
          ({ name: `${seat}`, stack: 4, isPlaying: true }));
        const moment = { kind: "big_clear", value: 4, worth: 1 };

        const [few, choice] = [room(3), new SpotlightChoice(new Map())];
        choice.note(2, moment, 0);
        equal(choice.update(few, 0).moment, moment);
        choice.note(1, moment, 1);
        equal(choice.update(few, 1).seat, 2);
        [few[2].stack, few[1].stack] = [17, 15];
        equal(choice.update(few, 2).seat, 0);
        few[0].isPlaying = false;
        equal(choice.update(few, 3), null);

        // Three experts have a moment at every turn, and the rest never have one.
        for (const [count, matches] of [[30, 1], [100, 3]]) {
          const [players, shownAt] = [room(count), new Map()];
          for (let match = 0; match < matches; match++) {
            const choice = new SpotlightChoice(shownAt);
            for (let now = 200 * match; now < 200 * match + 180; now += TURN_SECONDS) {
              for (const seat of [0, 1, 2]) choice.note(seat, moment, now);
              choice.update(players, now);
            }
          }
          equal(shownAt.size, count);
        }""")


def test_the_upper_places_are_half_at_most_and_split_no_tie():
    run_node("""
        import { deepEqual } from "node:assert";
        import { upperPlaces, withUpperScores } from "./watch/upper-places.js";
        const of = (...places) =>
          upperPlaces(places.map((place) => ({ place }))).map((it) => it.place);
        deepEqual(of(1, 2), [1]);
        deepEqual(of(1, 2, 3, 4, 5, 0, 0), [1, 2]);
        deepEqual(of(1, 2, 3, 3, 3, 3), [1, 2]);
        const members = [0, 2, 1, 0].map((wins) => ({ wins }));
        const room = withUpperScores({ members, departed: [] });
        deepEqual(room.members, [{ wins: 2 }, { wins: 1 }]);""")


def test_a_battles_lower_places_can_be_kept_off_the_feed_and_the_results(pages, server, guest):
    organise(server, "POST", "rooms", name="club", rules="modern")
    organise(server, "PATCH", "projector", lower_places=False)
    players = [guest(server, name, "club") for name in ("Ada", "Bo", "Cy", "Dee", "Eli", "Finn")]
    page = pages.open(link(server, "/watch/club"), reduced_motion="reduce")
    organise(server, "POST", "rooms/club/start")
    expect(page.locator(".seat")).to_have_count(6)
    for _ in range(3):
        players.pop().send("leave")
    expect(page.locator(".survivors")).to_have_text("Last three")
    expect(rows(page, "Knock-outs")).to_have_count(0)
    players.pop().send("leave")
    expect(rows(page, "Knock-outs")).to_have_text(["3rdCyleft"])
    players.pop().send("leave")
    expect(rows(page, "Places").locator(".name")).to_have_text(["Ada", "Bo", "Cy"])
    organise(server, "PATCH", "projector", lower_places=True)
    expect(rows(page, "Places")).to_have_count(6)


def test_a_table_can_be_cut_to_its_top_half_and_a_podium_ends_at_third(pages, server, guest):
    organise(server, "POST", "tournaments", name="Cup", format="round_robin")
    for name in ("Ada", "Bo", "Cy", "Dee", "Eli"):
        guest(server, name, "Cup")
    organise(server, "POST", "tournaments/Cup/start")
    page = pages.open(link(server, "/watch/Cup"))
    expect(rows(page, "Table")).to_have_count(5)
    organise(server, "PATCH", "projector", lower_places=False)
    expect(rows(page, "Table")).to_have_count(2)

    steps = page.evaluate("""async () => {
      const { steps } = await import("/watch/results.js");
      const places = [1, 1, 1, 1, 1, 6, 6, 8].map((place, n) => ({ name: `${n}`, place }));
      return steps(places).filter(Boolean).map((step) => step.properties.className);
    }""")
    assert steps == ["step-1 shared"]


@pytest.mark.parametrize(
    ("mode", "ending"), [("climb", "Time is up!"), ("boss", "Stomper got away")]
)
def test_a_round_takes_in_a_latecomer_and_ends_with_no_places(pages, server, guest, mode, ending):
    organise(server, "POST", "rooms", name="5B", rules="modern", mode=mode)
    players = [guest(server, name, "5B") for name in ("Ada", "<b>Bo")]
    page = pages.open(link(server, "/watch/5B"), viewport={"width": 1024, "height": 768})
    press(page, "Sound on")
    organise(server, "POST", "rooms/5B/start")
    everyone = rows(page, "Climbers" if mode == "climb" else "Players")
    expect(page.locator(".spotlight .name")).to_have_count(1)
    players.append(guest(server, "Cy", "5B"))
    expect(everyone).to_contain_text(["Ada", "<b>Bo", "Cy"])
    organise(server, "POST", "rooms/5B/pause")
    expect(page.locator(".sign")).to_contain_text("Paused")
    organise(server, "POST", "rooms/5B/resume")
    press(page, "Mute")
    for player in players:
        player.send("leave")
    expect(heading(page, ending)).to_be_visible()
    expect(page.locator(".place, .steps li")).to_have_count(0)
