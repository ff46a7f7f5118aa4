"""Runs one of Maia's first networks, which are in Leela Chess Zero's format."""

# CI does not install protobuf and OpenVINO.
# mypy: disable-error-code="import-not-found,import-untyped"

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import numpy as np
import openvino
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from numpy.typing import NDArray
from openvino import opset13 as ops

# The network sees so many positions of the game, and takes so many such views at once.
HISTORY, BATCH = 8, 4
PLANES = 112
FULL = chess.BB_ALL
# The output has a plane for each step of a queen or a knight, and then for each promotion.
COMPASS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
STEPS = [(files * far, ranks * far) for files, ranks in COMPASS for far in range(1, 8)]
STEPS += [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STEP_PLANES = {step: plane for plane, step in enumerate(STEPS)}
PROMOTION_PLANES = {chess.ROOK: 67, chess.BISHOP: 68, chess.QUEEN: 69}

Floats = NDArray[np.float32]


class Message:
    """A part of the file, whose fields are known by their numbers in Leela's net.proto."""

    def __init__(self, data: bytes) -> None:
        self.fields = list(UnknownFieldSet(Empty.FromString(data)))

    def values(self, number: int) -> list[Any]:
        return [field.data for field in self.fields if field.field_number == number]

    def __getitem__(self, number: int) -> "Message":
        return Message(b"".join(self.values(number)))

    def weights(self) -> Floats:
        """A layer, whose 16-bit numbers span the range between its two bounds."""
        low, high = np.array([sum(self.values(n)) for n in (1, 2)], np.uint32).view(np.float32)
        steps = np.frombuffer(b"".join(self.values(3)), np.uint16)
        return np.asarray(np.interp(steps, [0, 65535], [low, high]), np.float32)


def affine(x: Any, weights: Floats, biases: Floats, side: int) -> Any:
    kernel = weights.reshape(len(biases), -1, side, side)
    padding = [side // 2] * 2
    x = ops.convolution(x, ops.constant(kernel), [1, 1], padding, padding, [1, 1])
    return ops.add(x, ops.constant(biases.reshape(1, -1, 1, 1)))


def convolution(x: Any, block: Message) -> Any:
    weights, biases, means, variances, gammas, betas = (block[n].weights() for n in range(1, 7))
    if len(means):
        scales = gammas / np.sqrt(variances + np.float32(1e-5))
        weights = weights.reshape(len(scales), -1) * scales[:, None]
        biases = betas - means * scales
    return affine(x, weights, biases, 3)


def residual_block(x: Any, block: Message) -> Any:
    y = convolution(ops.relu(convolution(x, block[1])), block[2])
    first, first_biases, second, second_biases = (block[3][n].weights() for n in range(1, 5))
    squeezed = ops.relu(affine(ops.reduce_mean(y, [2, 3], True), first, first_biases, 1))
    halves = zip(np.split(second, 2), np.split(second_biases, 2), strict=True)
    gate, shift = (affine(squeezed, weights, biases, 1) for weights, biases in halves)
    return ops.relu(ops.add(ops.add(ops.multiply(y, ops.sigmoid(gate)), shift), x))


class Network:
    def __init__(self, path: Path) -> None:
        weights = Message(gzip.decompress(path.read_bytes()))[10]
        planes = ops.parameter([BATCH, PLANES, 8, 8], np.uint8)
        x = ops.relu(convolution(ops.convert(planes, np.float32), weights[1]))
        for block in weights.values(2):
            x = residual_block(x, Message(block))
        x = convolution(ops.relu(convolution(x, weights[11])), weights[3])
        settings = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
        self.model = openvino.Core().compile_model(openvino.Model([x], [planes]), "CPU", settings)

    def logits(self, views: list["View"]) -> Iterator[Floats]:
        """The score of each legal move in each of `views`."""
        for start in range(0, len(views), BATCH):
            batch = views[start : start + BATCH]
            planes = np.resize([view.planes for view in batch], (BATCH, PLANES, 8, 8))
            for view, output in zip(batch, self.model([planes])[0], strict=False):
                yield output.ravel()[view.outputs]


def men(board: chess.Board) -> list[int]:
    """White's men and Black's, and whether the position has occurred before."""
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    sides = (board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK])
    is_repeated = board.halfmove_clock >= 4 and board.is_repetition(2)
    return [side & kind for side in sides for kind in kinds] + [FULL * is_repeated]


class View:
    """A position as the network takes it. `history` has the `men` of each position so far."""

    def __init__(self, board: chess.Board, history: list[list[int]]) -> None:
        us, masks = board.turn, []
        for past in history[: -HISTORY - 1 : -1]:
            masks += past if us == chess.WHITE else past[6:12] + past[:6] + past[12:]
        for side in (us, not us):
            masks.append(FULL * board.has_queenside_castling_rights(side))
            masks.append(FULL * board.has_kingside_castling_rights(side))
        masks += [FULL * (us == chess.BLACK), 0, 0, FULL]
        # A byte is a rank, so the other order of bytes turns the board over.
        ranks = np.array(masks, "<u8" if us == chess.WHITE else ">u8").view(np.uint8)
        self.planes = np.unpackbits(ranks, bitorder="little").reshape(PLANES, 8, 8)
        self.planes[109] = min(board.halfmove_clock, 255)
        self.moves = list(board.legal_moves)
        self.outputs = [output(board, move) for move in self.moves]


def output(board: chess.Board, move: chess.Move) -> int:
    """The number of the network's output for `move`. In castling the king goes to its rook."""
    flip = 0 if board.turn == chess.WHITE else 56
    source, target = move.from_square ^ flip, move.to_square ^ flip
    files, ranks = target % 8 - source % 8, target // 8 - source // 8
    if move.promotion in PROMOTION_PLANES:
        return 64 * (PROMOTION_PLANES[move.promotion] + 3 * files) + source
    if abs(files) == 2 and board.kings >> move.from_square & 1:
        files = 3 if files > 0 else -4
    return 64 * STEP_PLANES[files, ranks] + source
