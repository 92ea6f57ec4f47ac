import numpy as np
import pytest

import askwell
from askwell.domains.battleship import battleship, read_rules
from askwell.errors import InputError
from askwell.game import Agent, Game, Observation
from askwell.game.agent import Tactics
from askwell.game.comparisons import MOST_TILES, Comparison
from askwell.game.particles import Particles

BOARD = "WRRRWWWW/WWWWWWWW/WWWWWWWG/WWWWWWWG/PWWWWWWW/PWWWWWWW/PWOOOOOW/PWWWWWWW"
QUICK = Tactics(particles=1024, starts=1)


def started(rules="collaborative", **settings):
    game = Game(rules, **settings)
    game.reset(BOARD)
    return game


def test_the_rules_reveal_colours_lengths_and_sinkings_and_nothing_else():
    game = started()
    first = game.observation
    assert (first.board.lengths, first.board.sunk, first.shots_left, first.questions_left) == ((2, 3, 4, 5), (), 40, 15)
    for action in "C8", (2, 1), "(touch Red Green)", "d8":
        now = game.step(action)
    assert [(turn.shot, turn.answer, turn.sunk) for turn in game.log] == [
        ((3, 8), "Green", None),
        ((2, 1), "Water", None),
        (None, False, None),
        ((4, 8), "Green", 2),
    ]
    assert (now.board.sunk, now.shots_left, now.questions_left, (now.board.tiles >= 0).sum()) == ((2,), 37, 14, 3)
    assert (first.board.tiles == -1).all()
    assert game.f1 == 2 * 2 / (3 + 14)
    assert now.belief.distribution("(size Green)") == {2: 1}


def test_silent_rules_tell_neither():
    game = started(tell_lengths=False, tell_sinkings=False)
    game.step("C8")
    now = game.step("D8")
    assert (now.board.lengths, now.board.sunk, now.turns[-1].sunk) == (None, None, None)


def test_a_match_ends_with_the_last_ship_tile_or_the_last_shot():
    game = started()
    for tile in np.argwhere(game.reveal().tiles > 0) + 1:
        assert not game.observation.done
        game.step(tile)
    assert (game.observation.won, game.f1) == (True, 1)
    short = started(shots=1)
    assert (short.step("B1").done, short.observation.won, short.f1) == (True, False, 0)
    with pytest.raises(InputError, match="over"):
        short.step("B2")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("A1", "shot already"),
        ((0, 1), r"from \(1, 1\) to \(8, 8\)"),
        ((1.5, 2), "expected a question, a tile or"),
        (None, "expected a question, a tile or"),
        ("(size Red)", "only yes/no"),
    ],
)
def test_a_forbidden_action_costs_nothing(action, message):
    game = started()
    before = game.step("A1")
    with pytest.raises(InputError, match=message):
        game.step(action)
    assert game.observation is before


def test_questions_run_out_and_a_board_must_be_revealed():
    with pytest.raises(InputError, match="no questions are left"):
        started(questions=0).step("(touch Red Green)")
    with pytest.raises(InputError, match="has 1 hidden"):
        Game("collaborative").reset(f"H{BOARD[1:]}")
    with pytest.raises(InputError, match="reset"):
        Game().step("1A")


def test_unrevealed_means_the_tiles_that_were_hidden_when_it_was_asked():
    game = started()
    game.step("A2")
    assert game.step("(isSubset (coloredTiles Red) (set Unrevealed))").turns[-1].answer is False
    assert game.step("(isSubset (coloredTiles Green) (set Unrevealed))").turns[-1].answer is True
    assert len(game.step("C8").belief) > 0


def test_noise_really_flips_answers():
    game = started(noise=0.2, questions=400)
    assert np.mean([game.step("(touch Red Green)").turns[-1].answer for _ in range(400)]) == pytest.approx(
        0.2, abs=0.06
    )


def test_a_wrong_answer_of_another_type_stays_in_the_belief():
    game = Game(noise=0.45, questions=30)
    game.reset("BBWWWW/RRRWWW/PPPPWW/WWWWWW/WWWWWW/WWWWWW")
    for tile in "1A", "2A", "3A":
        game.step(tile)
    assert {game.step("(size Blue)").turns[-1].answer for _ in range(20)} == {2, 3, 4}
    game.step("1B")
    assert game.step("1C").belief.distribution("(size Blue)") == {2: 1}


@pytest.mark.parametrize(("lengths", "noise"), [(True, 0), (True, 0.1), (False, 0.1)])
def test_the_agents_particles_follow_the_engines_posterior(lengths, noise):
    game = Game(shape="5x5", tell_lengths=lengths, tell_sinkings=True, noise=noise, prior="uniform", questions=9)
    now = game.reset("BBWWW/WWWRW/WWWRW/PPPRW/WWWWW")
    particles = Particles(now, 16384, 8, np.random.default_rng(0))
    for move in Comparison((0, 7, 12), (24,)), "2D", Comparison((15, 16), ()), "5E", Comparison((3,), (13, 14)), "1A":
        now = game.step(move if isinstance(move, str) else particles.expect(move))
        particles.follow(now)
        exact = now.belief.weights @ (now.belief.worlds > 0).reshape(-1, 25)
        assert particles.occupied().mean(axis=1) == pytest.approx(exact, abs=0.025)


@pytest.mark.parametrize(
    ("noise", "questions", "least", "most"), [(0, 15, 0.88, 1), (0.1, 15, 0.79, 1), (0, 0, 0.5, 0.7)]
)
def test_the_agent_on_the_published_boards(shared, noise, questions, least, most):
    game, rows = Game("collaborative", noise=noise, questions=questions), []
    for seed, board in enumerate(sorted((shared / "data" / "collaborative").iterdir())):
        game.reset(board, seed)
        rows.append(game.finish(Agent(seed, QUICK)))
    assert least < np.mean([row["f1"] for row in rows]) < most


@pytest.mark.parametrize("name", ["collaborative", "classic"])
def test_the_longest_question_is_25_words_and_reads_back(name):
    domain, tiles = battleship(read_rules(name)), np.random.default_rng(0).permutation(64)[:MOST_TILES].tolist()
    belief = askwell.belief(domain=domain)
    for split in 1, 7, MOST_TILES:
        program = Comparison(tuple(sorted(tiles[:split])), tuple(sorted(tiles[split:]))).program(domain)
        assert len(domain.english.word(program).split()) <= 25
        assert belief.distribution(f"(== {domain.read(domain.english.word(program))} {program})") == {True: 1}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"noise": 0.3},
        {"rules": "classic"},
        {"shape": "1x7", "lengths": "1-2"},
        {"shape": "1x1", "ships": 1, "lengths": 1},
        {"shape": "4x4", "lengths": "2," * 8, "yes_no_only": True},
    ],
)
def test_the_agent_wins_under_any_rules(settings):
    game = Game(**settings)
    game.reset(seed=1)
    assert game.finish(Agent(0, QUICK))["won"]


def test_the_agent_takes_up_a_match_that_someone_else_began():
    game = started()
    game.step("(== (topleft (coloredTiles Orange)) G3)")
    game.step("(== (size Orange) 5)")
    assert game.finish(Agent(0, QUICK))["won"]


def test_the_agents_moves_depend_on_observations_alone():
    game = started()
    game.finish(Agent(3, QUICK))
    now, agent = Observation.first(game.rules, (5, 4, 3, 2)), Agent(3, QUICK)
    for turn in game.log:
        assert agent(now) == (turn.shot or turn.program)
        if turn.shot:
            now = now.after_shot(turn.shot, ("Water", *game.rules.ships).index(turn.answer), bool(turn.sunk))
        else:
            now = now.after_answer(turn.program, turn.answer)
    assert now.won


def test_ones_own_agent_is_scored_on_the_same_terms():
    def in_reading_order(now):
        return np.argwhere(now.board.tiles == -1)[0] + 1

    (row,) = askwell.play(in_reading_order, "collaborative", boards=BOARD)
    assert (row["hits"], len(row["shots"]), row["f1"]) == (6, 40, 12 / 54)
