"""A bot for inarow: edit choose_move, and run it. Needs Python 3.9 and the websockets package."""
import argparse
import asyncio
import hashlib
import json
import random
import re
import signal
import sys
import time
from pathlib import Path
from typing import Any, Optional

from websockets import WebSocketException, connect  # type: ignore[attr-defined]


def choose_move(board: list[list[str]], side: str, game: dict[str, Any]) -> tuple[int, int]:
    """Returns the (row, col) to play, counted from 0. This one plays at random.

    board[row][col] is "x", "o" or "". side is the mark that you place, and "x" moves first.
    game has the "legal_moves", "k" (how many in a row win), "rule", "gravity", the "moves" so far and,
    if it is timed, the "clock".
    """
    legal_moves: list[tuple[int, int]] = game["legal_moves"]
    return random.choice(legal_moves)


def choose_side(board: list[list[str]], choices: list[str], game: dict[str, Any]) -> str:
    """Only for swap2. Returns one of the choices: "x" or "o" to play that side, "more" to lay two marks."""
    return random.choice(choices)


# The rest of this file talks to the server. You can leave it as it is.

Message = dict[str, Any]

DEFAULT_SERVER = "ws://127.0.0.1:8080"
ERRORS_TO_WAIT_OUT = ("rate_limited", "unavailable", "too_many")
ILLEGAL_MOVE_ERRORS = ("cell_taken", "off_board", "column_full", "wrong_row", "forbidden_move")
FATAL_ERRORS = ("bad_field", "unknown_tournament", "wrong_status")
RULE_FIELDS = ("size", "rows", "cols", "k", "rule", "gravity", "opening_rule")
GAMES: dict[str, Message] = {
    "tic-tac-toe": {"rows": 3, "cols": 3, "k": 3},
    "connect4": {"rows": 6, "cols": 7, "k": 4, "gravity": True},
    "gomoku": {"rows": 15, "cols": 15, "k": 5},
    "swap2": {"rows": 15, "cols": 15, "k": 5, "rule": "exact", "opening_rule": "swap2"},
    "renju": {"rows": 15, "cols": 15, "k": 5, "rule": "renju"},
}


class Bot:
    """One player. Each on_... method handles one type of message from the server."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.token_file = token_file_for(options)
        self.token: Optional[str] = None
        if self.token_file and self.token_file.exists():
            self.token = self.token_file.read_text().strip() or None
        self.player_id = ""
        self.games: dict[str, Message] = {}  # the unfinished ones, by id
        self.games_played = 0
        self.finished = False
        self.socket: Any = None
        self.last_sent: dict[tuple[Optional[str], Optional[str]], str] = {}  # by type and game

    async def play(self, socket: Any) -> None:
        """Plays over one connection, until there is nothing left to play."""
        handlers = {
            "welcome": self.on_welcome,
            "state": self.on_state,
            "moved": self.on_moved,
            "over": self.on_over,
            "tournament": self.on_tournament,
            "error": self.on_error,
        }
        self.socket = socket
        self.last_sent.clear()
        await self.say_hello()
        while not self.finished:
            message = json.loads(await socket.recv())
            if message["type"] in handlers:
                await handlers[message["type"]](message)

    async def on_welcome(self, welcome: Message) -> None:
        """The answer to hello. A state follows for each game that we are still in."""
        self.player_id = welcome["player"]["id"]
        self.token = welcome["token"]
        if self.token_file:
            self.token_file.touch(0o600)
            self.token_file.write_text(welcome["token"])
        print(f"Playing as {welcome['player']['name']} on {self.options.url}", flush=True)

        ended_while_away = self.games.keys() - welcome["games"]
        for game_id in ended_while_away:
            await self.send("watch", game=game_id)  # its state has the result
        if self.options.tournament:
            await self.send("tournament_watch", tournament=self.options.tournament)
        elif not self.games and not welcome["games"]:
            await self.seek()

    async def on_state(self, game: Message) -> None:
        """Everything about one game. It comes again after a choice in swap2, which may change our side."""
        self.games[game["game"]] = game
        if game["status"] == "over":
            await self.on_over(game)
        else:
            await self.move_if_our_turn(game)

    async def on_moved(self, moved: Message) -> None:
        """Either side has moved."""
        game = self.games.get(moved["game"])
        if game:
            game["moves"].append([moved["row"], moved["col"]])
            for field in ("ply", "turn", "clock", "phase", "forbidden"):
                game[field] = moved.get(field)
            await self.move_if_our_turn(game)

    async def on_over(self, over: Message) -> None:
        """A game has ended."""
        game = self.games.pop(over["game"], None)
        if not game:
            return
        result = outcome(over["result"], game["you"])
        detail = f" [{over['detail']}]" if "detail" in over else ""
        print(f"Game {game['game']}: {result} ({over['reason']}){detail}", flush=True)
        if result == "lost" and over["reason"] == "time":
            print(f"Your time ran out in game {game['game']}", file=sys.stderr)
        if over["result"] != "aborted":
            self.games_played += 1
        if self.games_played == self.options.games:
            self.finished = True
        elif not self.games and not self.options.tournament:
            await self.seek()

    async def on_tournament(self, tournament: Message) -> None:
        """Everything about a tournament. The server starts its games for us."""
        if tournament["tournament"] != self.options.tournament:
            return
        rows = {row["player"]["id"]: row for row in tournament["standings"]}
        our_row = rows.get(self.player_id)
        if tournament["status"] == "finished":
            print(f"The tournament is over: rank {our_row['rank']}" if our_row else "The tournament is over")
            self.finished = True
        elif not our_row or our_row["state"] in ("left", "removed"):
            # If we may not enter, the error says why.
            await self.send("tournament_enter", tournament=self.options.tournament)

    async def on_error(self, error: Message) -> None:
        """The server has refused a request."""
        code = error["code"]
        print(f"Error ({code}): {error['message']}", file=sys.stderr)
        if code in ERRORS_TO_WAIT_OUT:
            await asyncio.sleep(error.get("retry_ms", 1000) / 1000)
            refused = self.last_sent.get((error.get("request"), error.get("game")))
            if refused:
                await self.socket.send(refused)
        elif code == "bad_token":  # the server doesn't know us, so start as a new player
            self.games.clear()
            self.token = None
            await self.say_hello()
        elif code in ILLEGAL_MOVE_ERRORS:
            await self.send("resign", game=error["game"], cause="illegal_move")
        elif code == "wrong_status" and error.get("request") == "choose":
            pass  # a choice that arrived twice
        elif code in FATAL_ERRORS:
            sys.exit(1)

    async def move_if_our_turn(self, game: Message) -> None:
        if game["turn"] != game["you"]:
            return
        board = board_of(game)
        game["legal_moves"] = legal_moves_in(game, board)
        # We think in a thread, so that the connection stays alive meanwhile.
        if game.get("phase") == "choose":
            choices = ["x", "o", "more"] if game["ply"] == 3 else ["x", "o"]
            choice = await asyncio.to_thread(choose_side, board, choices, game)
            await self.send("choose", game=game["game"], choice=choice)
            return
        row, col = await asyncio.to_thread(choose_move, board, mark_after(game["ply"]), game)
        # The ply is the move's number. With it, a move that is sent twice is played once.
        await self.send("move", game=game["game"], row=int(row), col=int(col), ply=game["ply"] + 1)

    async def say_hello(self) -> None:
        """With variants, the server lets us play rectangles, gravity, renju and swap2."""
        await self.send("hello", name=self.options.name, bot=True, variants=True, token=self.token)

    async def seek(self) -> None:
        await self.send("seek", **rules_to_seek(self.options))

    async def send(self, request_type: str, **fields: Any) -> None:
        request = json.dumps({"type": request_type, **fields})
        self.last_sent[request_type, fields.get("game")] = request
        await self.socket.send(request)


def mark_after(move_count: int) -> str:
    return "x" if move_count % 2 == 0 else "o"


def board_of(game: Message) -> list[list[str]]:
    board = [[""] * game["cols"] for _ in range(game["rows"])]
    for index, (row, col) in enumerate(game["moves"]):
        board[row][col] = mark_after(index)
    return board


def legal_moves_in(game: Message, board: list[list[str]]) -> list[tuple[int, int]]:
    free = [(row, col) for row, marks in enumerate(board) for col, mark in enumerate(marks) if not mark]
    if game["gravity"]:
        return [(row, col) for row, col in free if row == game["rows"] - 1 or board[row + 1][col]]
    forbidden = game.get("forbidden") or []  # under renju the server lists x's fouls
    return [(row, col) for row, col in free if [row, col] not in forbidden]


def rules_to_seek(options: argparse.Namespace) -> Message:
    """Those of --game, with the other flags laid over them."""
    rules = dict(GAMES.get(options.game, {}))
    if options.size is not None:
        rules.update(rows=None, cols=None)
    flags = vars(options)
    return rules | {field: flags[field] for field in RULE_FIELDS if flags[field] is not None}


def outcome(result: str, our_side: str) -> str:
    if result in ("draw", "aborted"):
        return result
    return "won" if result == our_side else "lost"


def token_file_for(options: argparse.Namespace) -> Optional[Path]:
    """The token is the player's password. With no file each run is a new player, so two copies can meet."""
    if not options.name and not options.tournament:
        return None
    digest = hashlib.sha256(f"{options.url} {options.name or ''}".encode()).hexdigest()
    return Path(f"{digest[:12]}.token")


def socket_url(address: str) -> str:
    """Takes the address of the page as well as that of the socket."""
    server = re.sub("^http", "ws", address).rstrip("/").removesuffix("/ws")
    return f"{server}/ws"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", help="the server's address")
    parser.add_argument("--name", help="the name that others see")
    parser.add_argument("--tournament", help="the id or the link of a tournament to enter")
    parser.add_argument("--game", choices=GAMES, help="the game to seek; the next flags override its rules")
    parser.add_argument("--size", type=int, help="the side of a square board")
    parser.add_argument("--rows", type=int, help="with --cols, in place of --size")
    parser.add_argument("--cols", type=int, help="with --rows, in place of --size")
    parser.add_argument("--k", type=int, help="how many in a row win")
    parser.add_argument("--rule", help="freestyle, exact or renju")
    parser.add_argument("--gravity", action=argparse.BooleanOptionalAction, help="marks fall to the bottom")
    parser.add_argument("--opening-rule", help="swap2")
    parser.add_argument("--games", type=int, help="exit after this many games")
    options = parser.parse_args()
    # A tournament's link also names its server.
    linked_server, _, options.tournament = (options.tournament or "").rpartition("#/t/")
    options.url = socket_url(options.url or linked_server or DEFAULT_SERVER)
    return options


async def main() -> None:
    options = parse_options()
    bot = Bot(options)
    while not bot.finished:
        next_attempt = time.monotonic() + random.uniform(0.5, 1.5)
        try:
            async with connect(options.url, max_size=None, max_queue=None) as socket:
                await bot.play(socket)
        except (OSError, EOFError, asyncio.TimeoutError, WebSocketException) as error:
            if getattr(error, "filename", None):
                raise  # a file's fault, not the network's
            print(f"No connection to {options.url} ({error}); trying again", file=sys.stderr)
            await asyncio.sleep(next_attempt - time.monotonic())


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    asyncio.run(main())
