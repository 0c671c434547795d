"""Halyard's games as Gymnasium environments, played by `halyard env` in a child process."""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, TypedDict, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

__all__ = ["HalyardEnv", "HalyardError", "HalyardVectorEnv", "Observation"]

_VERSION = 1
_HEADER = struct.Struct("<II")
_RESET, _STEP, _CLOSE = 1, 2, 3
_HELLO, _BATCH, _ERROR = 1, 2, 3
_EXIT_SECONDS = 5

Info = dict[str, Any]


class HalyardError(RuntimeError):
    """`halyard env` refused its options, failed, or died."""


class Observation(TypedDict):
    """A slot's first `count` rows are its units. The others are zeros, and their actions are ignored."""

    features: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    units: NDArray[np.int32]
    count: NDArray[np.int64]


Step = tuple[Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]


def _find_halyard() -> list[str]:
    """The installation that holds this file, or else the one that `npx halyard` would run."""
    for folder in Path(__file__).resolve().parents[4:5]:
        if (main := folder / "dist/src/cli/main.js").is_file():
            return ["node", str(main)]
    folders = [str(folder / "node_modules/.bin") for folder in [Path.cwd(), *Path.cwd().parents]]
    return [shutil.which("halyard", path=os.pathsep.join(folders + os.get_exec_path())) or "halyard"]


class _Server:
    """The child process, and the frames to and from it. Its stderr is ours."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            # In a session of its own, Ctrl-C reaches only Python, which may then go on or close it.
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise HalyardError(f"could not start {command[0]}: {error.strerror}") from error
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(io.BufferedReader, self.process.stdout)
        self._is_waiting = False
        self._buffer = memoryview(bytearray())
        if sys.platform == "linux":
            import fcntl

            # A batch then fits in the pipe at once. A user's quota may refuse it.
            with contextlib.suppress(OSError):
                fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, 2**20)

    def send(self, kind: int, body: bytes) -> None:
        if self._requests.closed:
            raise HalyardError("the environment is closed")
        if self._is_waiting:
            self.close()
            raise HalyardError("an earlier call was interrupted; make a new environment")
        self._is_waiting = True
        # If it has died, `receive` says how.
        with contextlib.suppress(OSError):
            self._requests.write(_HEADER.pack(kind, len(body)) + body)
            self._requests.flush()

    def receive(self, expected: int) -> memoryview:
        """The reply is overwritten by the next."""
        kind, length = _HEADER.unpack(self._read(_HEADER.size))
        if kind == expected:
            reply = self._read(length)
            self._is_waiting = False
            return reply
        message = str(self._read(length), "utf8") if kind == _ERROR else "something else wrote to its stdout"
        self.close()
        raise HalyardError(f"halyard env: {message}")

    def close(self) -> None:
        with contextlib.suppress(OSError, ValueError), self._requests:
            self._requests.write(_HEADER.pack(_CLOSE, 0))
        self._replies.close()
        try:
            self.process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _read(self, length: int) -> memoryview:
        if len(self._buffer) < length:
            self._buffer = memoryview(bytearray(2 * length))
        data = self._buffer[:length]
        if self._replies.readinto(data) == length:
            return data
        self.close()
        status = self.process.returncode
        cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        raise HalyardError(f"halyard env {cause}; whatever it said is on stderr")


class HalyardVectorEnv(VectorEnv):  # type: ignore[type-arg]
    """A batch of games, with one sub-environment for each "learner" among the `seats` of each game."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    def __init__(
        self,
        game: str,
        seats: Sequence[str] = ("learner", "learner"),
        *,
        games: int = 1,
        task: str | os.PathLike[str] | None = None,
        size: tuple[int, int] | None = None,
        map: str | os.PathLike[str] | None = None,
        max_turns: int | None = None,
        workers: int = 1,
        backend: str = "wasm",
        command: Sequence[str] | None = None,
    ) -> None:
        flags = {"games": games, "task": task, "map": map, "max-turns": max_turns, "workers": workers}
        flags |= {"size": size and "{}x{}".format(*size), "backend": backend}
        arguments = [f"--{name}={value}" for name, value in flags.items() if value is not None]
        self._server = _Server([*(command or _find_halyard()), "env", *arguments, "--", game, *seats])
        hello = json.loads(bytes(self._server.receive(_HELLO)))
        if hello["version"] != _VERSION:
            self._server.close()
            raise HalyardError(f"this client speaks version {_VERSION}, and halyard env {hello['version']}")
        self.num_envs = hello["slots"]
        self.max_units: int = hello["maxUnits"]
        self.feature_name: str = hello["features"]["name"]
        self.feature_width: int = hello["features"]["width"]
        self.action_name: str = hello["actions"]["name"]
        self.action_count: int = hello["actions"]["count"]
        floats, whole = np.finfo(np.float32), np.iinfo(np.int32)
        self.single_observation_space = spaces.Dict(
            features=spaces.Box(floats.min, floats.max, (self.max_units, self.feature_width), np.float32),
            action_mask=spaces.MultiBinary((self.max_units, self.action_count)),
            units=spaces.Box(whole.min, whole.max, (self.max_units,), np.int32),
            count=spaces.Discrete(self.max_units + 1),
        )
        self.single_action_space = spaces.MultiDiscrete([self.action_count] * self.max_units)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        # For each row that the server sent, its place among the padded rows of all slots.
        self._places: NDArray[np.intp] | None = None

    @property
    def pid(self) -> int:
        """Of the child process."""
        return self._server.process.pid

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts new games everywhere. A seed below 2**32 gives the games that it gives `createEnv`."""
        if options:
            raise ValueError(f"reset() takes no options, but got {', '.join(options)}")
        super().reset(seed=seed)
        start = seed if seed is not None and seed < 2**32 else int(self.np_random.integers(2**32))
        observation, _, _, _, info = self._ask(_RESET, struct.pack("<I", start))
        return observation, info

    def step(self, actions: ArrayLike) -> Step:
        if self._places is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        padded = np.asarray(actions)
        if padded.shape != self.action_space.shape or padded.dtype.kind not in "iu":
            shape = self.action_space.shape
            raise ValueError(f"actions must be integers of shape {shape}, not {padded.dtype} of {padded.shape}")
        chosen = padded.take(self._places)
        if chosen.size > 0 and not 0 <= chosen.min() <= chosen.max() < self.action_count:
            raise ValueError(f"actions must be from 0 to {self.action_count - 1}")
        return self._ask(_STEP, chosen.astype(np.uint8).tobytes())

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_server"):
            self._server.close()

    def __del__(self) -> None:
        self.close_extras()

    def _ask(self, kind: int, request: bytes) -> Step:
        slots, offset = self.num_envs, 0
        self._server.send(kind, request)
        # Cleared while the server is at work.
        observation = Observation(
            features=np.zeros((slots, self.max_units, self.feature_width), np.float32),
            action_mask=np.zeros((slots, self.max_units, self.action_count), np.int8),
            units=np.zeros((slots, self.max_units), np.int32),
            count=np.zeros(slots, np.int64),
        )
        reply = self._server.receive(_BATCH)

        def take(dtype: str, count: int) -> NDArray[Any]:
            nonlocal offset
            array = np.frombuffer(reply, dtype, count, offset)
            offset += array.nbytes
            return array

        counts = observation["count"]
        counts[:], rewards, seeds = take("<i4", slots), take("<f4", slots), take("<u4", slots)
        rows = int(counts.sum())
        features, masks, units = take("<f4", rows * self.feature_width), take("u1", 4 * rows), take("<i4", rows)
        terminated, truncated, ranks = take("?", slots), take("?", slots), take("u1", slots)
        shifts = np.arange(slots) * self.max_units - (counts.cumsum() - counts)
        self._places = places = (np.arange(rows) + shifts.repeat(counts)).astype(np.intp, copy=False)
        allowed = np.unpackbits(masks.reshape(rows, 4), axis=1, count=self.action_count, bitorder="little")
        _put_rows(observation["features"], places, features)
        _put_rows(observation["action_mask"], places, allowed)
        _put_rows(observation["units"], places, units)
        info = {"seed": seeds.copy(), "_seed": np.ones(slots, bool), "rank": ranks.copy(), "_rank": terminated.copy()}
        return observation, rewards.copy(), terminated.copy(), truncated.copy(), info


def _put_rows(padded: NDArray[Any], places: NDArray[Any], values: NDArray[Any]) -> None:
    """As single items, whole rows are copied several times as fast."""
    row = f"V{padded[0, :1].nbytes}"
    padded.ravel().view(row).put(places, values.ravel().view(row))


class HalyardEnv(gymnasium.Env[dict[str, Any], NDArray[np.integer[Any]]]):
    """One game with one learner, for tools that want a plain environment. It takes the same options."""

    def __init__(self, game: str, seats: Sequence[str], **options: Any) -> None:
        self._batch = HalyardVectorEnv(game, seats, **options)
        if self._batch.num_envs != 1:
            self._batch.close()
            raise ValueError("HalyardEnv is for one learner in one game; use HalyardVectorEnv")
        self.observation_space = self._batch.single_observation_space
        self.action_space = self._batch.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[dict[str, Any], Info]:
        super().reset(seed=seed)
        start = int(self.np_random.integers(2**32)) if seed is None else seed
        observation, info = self._batch.reset(seed=start, options=options)
        return _only(observation), _only(info)

    def step(self, action: ArrayLike) -> tuple[dict[str, Any], float, bool, bool, Info]:
        observation, rewards, terminated, truncated, info = self._batch.step(np.asarray(action)[None])
        return _only(observation), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), _only(info)

    def close(self) -> None:
        self._batch.close()


def _only(arrays: Any) -> dict[str, Any]:
    return {name: array[0] for name, array in arrays.items() if not name.startswith("_")}


gymnasium.register("Halyard-v0", entry_point="halyard_env:HalyardEnv")
