"""Random positions, for the scripts that check endings."""

import random

import chess


def random_board(material: str, dice: random.Random) -> chess.Board:
    """A random position with this material and a legal move. Either colour may be ahead."""
    while True:
        first, second = material.split("v")
        letters = first + second.lower()
        board = chess.Board.empty()
        for square, letter in zip(dice.sample(chess.SQUARES, len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = dice.choice(chess.COLORS)
        if board.is_valid() and any(board.legal_moves):
            return board.mirror() if dice.random() < 0.5 else board
