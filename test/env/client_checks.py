"""Run by python.test.ts, against the real Gymnasium."""

import os
import signal
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from halyard_env import HalyardError, HalyardVectorEnv


class Client(unittest.TestCase):
    def open(self, *arguments, **options):
        env = HalyardVectorEnv(*arguments, **options)
        self.addCleanup(env.close)
        return env

    def test_gymnasium_finds_nothing_to_warn_of(self):
        for game, bot in [("halite2", "settler"), ("halite1", "random"), ("ants", "walker")]:
            with self.subTest(game), warnings.catch_warnings():
                warnings.simplefilter("error")
                with gymnasium.make("Halyard-v0", game=game, seats=["learner", bot]) as env:
                    check_env(env.unwrapped, skip_close_check=game != "halite2")

    def test_a_wrapped_batch_is_cut_off_and_restarts(self):
        env = RecordEpisodeStatistics(self.open("halite2", games=2, max_turns=5))
        first, _ = env.reset(seed=3)
        env.action_space.seed(0)
        for step in range(1, 13):
            observation, rewards, terminated, truncated, info = env.step(env.action_space.sample())
            self.assertIn(observation, env.observation_space)
            self.assertEqual(truncated.tolist(), [step % 6 == 5] * 4)
            self.assertFalse(terminated.any())
            if truncated.any():
                self.assertEqual(info["episode"]["l"].tolist(), [5] * 4)
        self.assertTrue(data_equivalence(env.reset(seed=3)[0], first, exact=True))

    def test_bad_actions_are_refused_and_lose_nothing(self):
        env = self.open("halite1", size=(20, 20))
        zeros = np.zeros(env.action_space.shape, int)
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, zeros)
        env.reset(seed=1)
        for actions in [zeros + 256, zeros - 1, zeros + 0.5, zeros[0]]:
            self.assertRaisesRegex(ValueError, "actions must be", env.step, actions)
        self.assertEqual(env.step(zeros)[0]["count"].tolist(), [1, 1])

        os.kill(env.pid, signal.SIGKILL)
        self.assertRaisesRegex(HalyardError, "was killed by signal 9", env.step, zeros)

    def test_a_refusal_is_raised_in_the_servers_words(self):
        self.assertRaisesRegex(HalyardError, "2 or 4 bots, not 3", HalyardVectorEnv, "halite2", ["learner"] * 3)
        self.assertRaisesRegex(HalyardError, "could not start", HalyardVectorEnv, "ants", command=["./nothing"])


unittest.main()
