import subprocess
import sys

import pytest

from tests.client.bots.sample_bots import documented
from tetris_core import Game

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from pettingzoo.test import parallel_api_test, parallel_seed_test  # noqa: E402

from tetris_client.bots.rl import SoloEnv, VersusEnv, action_of  # noqa: E402


def tidy(view):
    def cost(placement):
        stack = view.after(placement)
        return 8 * stack.holes + sum(stack.heights) + stack.bumpiness

    return action_of(min(view.placements, key=cost))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_solo_passes_gymnasiums_checker(rules):
    check_env(gymnasium.make("TetrisSolo-v0", rules=rules).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_versus_passes_pettingzoos_checkers(rules):
    parallel_api_test(VersusEnv(rules))
    parallel_seed_test(lambda: VersusEnv(rules))


@pytest.mark.parametrize("rules", ["classic", "bricks", "centered", "modern"])
def test_an_action_plays_its_placement_in_the_game_of_that_seed(rules):
    env, game = SoloEnv(rules), Game(rules, seed=7)
    observation, _ = env.reset(seed=7)
    for turn in range(6):
        placements = env.view().placements
        assert set(observation["action_mask"].nonzero()[0]) == set(map(action_of, placements))
        assert (env.action_masks() == observation["action_mask"]).all()
        placement = placements[turn * 11 % len(placements)]
        observation, *_ = env.step(action_of(placement))
        for key in placement.keys:
            game.press(key)
        assert observation["well"][4:].tolist() == [[c != "." for c in row] for row in game.rows()]
        assert "IOTSZJL"[observation["piece"]] == game.piece.kind


def test_rewards_are_rows_and_the_episode_is_cut_at_max_pieces():
    env = SoloEnv(max_pieces=20)
    env.reset(seed=1)
    steps = [env.step(tidy(env.view())) for _ in range(20)]
    assert sum(reward for _, reward, *_ in steps) == steps[-1][4]["lines"] > 0
    assert [step[2:4] for step in steps] == [(False, False)] * 19 + [(False, True)]


def test_a_forbidden_action_ends_the_episode():
    env = SoloEnv()
    observation, _ = env.reset(seed=1)
    _, reward, terminated, _, info = env.step(observation["action_mask"].argmin())
    assert (reward, terminated, info["illegal"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_solo_clone_is_independent_and_has_the_same_future():
    env = SoloEnv()
    env.reset(seed=1)
    twin, actions, steps = env.clone(), [], []
    for _ in range(8):
        actions.append(tidy(env.view()))
        steps.append(env.step(actions[-1]))
    assert data_equivalence(steps, [twin.step(action) for action in actions])
    assert data_equivalence(env.reset(), twin.reset())


def test_versus_rewards_the_survivor_and_its_clone_agrees():
    env = VersusEnv(render_mode="ansi")
    env.reset(seed=3)
    twin, turns = env.clone(), []
    while env.agents:
        straight_down = action_of(env.view("player_0").placements[0])
        turns.append({"player_0": straight_down, "player_1": tidy(env.view("player_1"))})
        last = env.step(turns[-1])
    observations, rewards, *_ = last
    assert rewards == {"player_0": -1, "player_1": 1}
    assert (observations["player_1"]["rival_well"] == observations["player_0"]["well"]).all()
    assert data_equivalence(last, [twin.step(actions) for actions in turns][-1])
    assert twin.render() == env.render()


ROOFED = ["XXXXXXXXX."] * 5 + ["XXX....XX.", "XXX....XXX"] + ["X.XXXXXXXX"] * 19
"""Under league, the I clears a row and the next piece is lifted onto the roof, above row 24."""


def test_an_episode_ends_if_no_action_reaches_the_piece():
    solo, versus = SoloEnv("league"), VersusEnv("league")
    versus.reset(seed=1)
    solo._game = Game("league", board=ROOFED, queue="IOO")
    versus._match.seats[0].game = solo._game.copy()
    (action,) = solo._observe()["action_mask"].nonzero()[0]
    observation, reward, terminated, _, info = solo.step(action)
    assert (reward, terminated, info["illegal"]) == (1, True, False)
    assert not observation["action_mask"].any() and observation["well"][0].any()

    other = versus._observe()["player_1"]["action_mask"].argmax()
    _, rewards, ended, _, infos = versus.step({"player_0": action, "player_1": other})
    assert rewards == {"player_0": -1, "player_1": 1} and all(ended.values())
    assert not infos["player_0"]["illegal"] and not versus.agents


@pytest.mark.parametrize("action", [-1, -240, 3840, 10**9])
def test_an_action_outside_the_space_is_forbidden(action):
    env = SoloEnv()
    env.reset(seed=1)
    assert env.step(action)[4]["illegal"]


def test_a_versus_view_shows_the_rival_and_when_garbage_can_rise():
    env = VersusEnv(options={"garbage_delay": 100})
    env.reset(seed=1)
    env._match.games[1].receive(2, hole=0)
    views = {agent: env.view(agent) for agent in env.agents}
    env.step(
        {agent: action_of(view.placements[n]) for n, (agent, view) in enumerate(views.items())}
    )
    first, second = env.view("player_0"), env.view("player_1")
    assert (first.rivals, second.rivals) == ((second,), (first,)) and first != second
    assert first.rivals[0].incoming == second.incoming == ((2, 70),)


@pytest.mark.slow
def test_the_vector_example_in_the_docs_runs_under_spawn(tmp_path):
    example = documented("AsyncVectorEnv")
    (tmp_path / "train.py").write_text(example)
    done = subprocess.run(
        [sys.executable, "train.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_the_step_that_resets_a_vector_follows_an_empty_mask_and_ignores_its_action():
    envs = gymnasium.make_vec("TetrisSolo-v0", 1, "sync")
    observations, _ = envs.reset(seed=1)
    while (mask := observations["action_mask"]).any():
        observations, _, terminated, _, _ = envs.step(mask.argmax(axis=1))
    assert terminated[0]
    observations, rewards, terminated, _, _ = envs.step([0])
    assert (rewards[0], terminated[0]) == (0, False) and observations["action_mask"].any()


def test_the_example_in_the_docs():
    names = {}
    exec(documented("SoloEnv()"), names)
    assert names["terminated"] and not names["info"]["illegal"]


def test_without_the_extra_the_import_says_how_to_get_it():
    program = "import sys; sys.modules['pettingzoo'] = None; import tetris_client.bots.rl"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stderr.endswith('need pettingzoo: run pip install ".[rl]" in the checkout.\n')


def test_the_environments_take_league_and_options():
    options = {"previews": 2, "hold": False}
    solo, versus = SoloEnv("league", options=options), VersusEnv("league", options=options)
    for observation, space in (
        (solo.reset(seed=1)[0], solo.observation_space),
        (versus.reset(seed=1)[0]["player_0"], versus.observation_space("player_0")),
    ):
        assert space.contains(observation)
        assert (len(observation["previews"]), list(observation["streak"])) == (2, [0])
        assert not observation["action_mask"].reshape(2, -1)[1].any()
    assert "streak" not in SoloEnv("modern").reset()[0]


@pytest.mark.parametrize("settings", [{"mode": "survival"}, {"options": {"time_limit": 30}}])
def test_alone_nothing_can_depend_on_the_clock(settings):
    with pytest.raises(ValueError, match="no time passes"):
        SoloEnv(**settings)
