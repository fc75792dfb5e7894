"""Plays on an inarow server with the choose_move in my_bot.py, and writes that file if there is none.

Your code goes in my_bot.py, so you can leave this file as it is, or replace it with a newer one.
It needs Python 3.9 or later and the websockets package.
"""
# From the top: what choose_move is given, running it, talking to the server, and the command line.
import argparse
import asyncio
import codecs
import contextlib
import hashlib
import io
import json
import multiprocessing
import os
import random
import re
import signal
import sys
import threading
import traceback
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Any, Optional
from urllib.parse import urlsplit

STARTER_FILE = Path("my_bot.py")
STARTER = '''\
"""Your bot. This file is yours: nothing overwrites it."""
import random
from typing import Any


def choose_move(board: list[list[str]], side: str, game: dict[str, Any]) -> tuple[int, int]:
    """Returns the (row, col) to play, counted from 0 at the top left. This one plays at random.

    board[row][col] is "x", "o" or "". side is the mark that you place, and "x" moves first.
    game has the "legal_moves", "rows", "cols", "k" (how many in a row win), "rule", "gravity",
    the "moves" so far and, if it is timed, the "clock".
    """
    return random.choice(game["legal_moves"])


def choose_side(board: list[list[str]], choices: list[str], game: dict[str, Any]) -> str:
    """Only for swap2. Returns one of the choices: "x" or "o" to play that side, "more" to lay two marks."""
    return random.choice(choices)
'''

Board = list[list[str]]
Cell = tuple[int, int]
Message = dict[str, Any]


class CannotPlay(Exception):
    """Ends the program. Its text says why."""


def say(text: str) -> None:
    print(text, flush=True)


def warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


# ---- What choose_move is given ----


def mark_after(move_count: int) -> str:
    return "x" if move_count % 2 == 0 else "o"


def cells_with(mark: str, board: Board) -> list[Cell]:
    return [(row, col) for row, marks in enumerate(board) for col, found in enumerate(marks) if found == mark]


def legal_moves_in(game: Message, board: Board) -> list[Cell]:
    free = cells_with("", board)
    if game["gravity"]:
        return [(row, col) for row, col in free if row == game["rows"] - 1 or board[row + 1][col]]
    fouls = {(row, col) for row, col in game.get("forbidden") or []}  # the server lists them under renju
    return [cell for cell in free if cell not in fouls]


def arguments_for(game: Message) -> tuple[Board, str, Message]:
    """The board, side and game for choose_move, from the server's state of a game."""
    board = [[""] * game["cols"] for _ in range(game["rows"])]
    for index, (row, col) in enumerate(game["moves"]):
        board[row][col] = mark_after(index)
    return board, mark_after(len(game["moves"])), {**game, "legal_moves": legal_moves_in(game, board)}


def position(drawing: str, **settings: Any) -> tuple[Board, str, Message]:
    """The arguments of choose_move, for your tests: choose_move(*position("xx. oo. ...", k=3))."""
    board = [list(row) for row in drawing.split()]
    if not set("".join(drawing.split())) <= set("xo.") or len({len(row) for row in board}) != 1:
        raise ValueError("Draw rows of one length from x, o and dots, with spaces between the rows")
    cells = {mark: cells_with(mark, board) for mark in "xo"}
    if len(cells["x"]) - len(cells["o"]) not in (0, 1):
        raise ValueError("x moves first, so draw as many x as o, or one more")
    ply = len(cells["x"]) + len(cells["o"])
    moves = [list(cells[mark_after(index)].pop()) for index in range(ply)]
    rows, cols = len(board), len(board[0])
    shape = {"rows": rows, "cols": cols, "size": max(rows, cols)}
    rules = {"k": min(rows, cols), "rule": "freestyle", "gravity": False}
    play = {"moves": moves, "ply": ply, "you": mark_after(ply), "turn": mark_after(ply), "clock": None}
    return arguments_for({**shape, **rules, **play, **settings})


# ---- Running your code ----


def load_strategy(file: Path) -> ModuleType:
    if not file.is_file():
        raise CannotPlay("There is no such file.")
    source = file.read_bytes()
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CannotPlay("It is saved as UTF-16. Save it as UTF-8.")
    if b"\nasyncio.run(main())" in source:
        raise CannotPlay("It is a whole bot, which plays when loaded. Copy its choose_move into my_bot.py.")
    sys.path.insert(0, str(file.resolve().parent))  # so that it can import the files beside it
    strategy = sys.modules["my_bot"] = ModuleType("my_bot")
    strategy.__file__ = str(file.resolve())
    exec(compile(source, strategy.__file__, "exec"), vars(strategy))
    if not callable(getattr(strategy, "choose_move", None)):
        raise CannotPlay("It has no function called choose_move.")
    return strategy


def trace_of(error: BaseException) -> str:
    """As Python would print it, but from where your code begins."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def resign(game: Message, cause: str, explanation: str) -> Message:
    warn(f"Resigning game {game['game']}: {explanation}")
    return {"type": "resign", "cause": cause}


def ask_for_move(strategy: ModuleType, game: Message) -> Message:
    board, side, details = arguments_for(game)
    legal_moves = set(details["legal_moves"])  # a copy, since choose_move may change its arguments
    answer = strategy.choose_move(board, side, details)
    try:
        row, col = map(int, answer)
    except (TypeError, ValueError, OverflowError):
        return resign(game, "illegal_move", f"choose_move returned {answer!r:.80}, which is not a (row, col)")
    if (row, col) not in legal_moves:
        return resign(game, "illegal_move", f"choose_move returned {answer!r:.80}, which is not a legal move")
    # The ply is the move's number. With it, a move that is sent twice is played once.
    return {"type": "move", "row": row, "col": col, "ply": game["ply"] + 1}


def ask_for_side(strategy: ModuleType, game: Message) -> Message:
    board, _, details = arguments_for(game)
    choices = ["x", "o", "more"] if game["ply"] == 3 else ["x", "o"]
    choice = strategy.choose_side(board, list(choices), details) if hasattr(strategy, "choose_side") else "o"
    if choice not in choices:
        return resign(game, "illegal_move", f"choose_side returned {choice!r:.80}, which is not in {choices}")
    return {"type": "choose", "choice": str(choice)}


def decide(strategy: ModuleType, game: Message) -> Message:
    """The request to send on our turn: a move, a choice of side, or a resignation."""
    try:
        if game.get("phase") == "choose":
            return ask_for_side(strategy, game)
        return ask_for_move(strategy, game)
    except (Exception, SystemExit) as error:
        return resign(game, "crash", f"your code raised an exception\n{trace_of(error)}")


def exit_with_parent() -> None:
    """Even an endless loop must not outlive a bot that is killed."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def answer_questions(file: Path, pipe: Any) -> None:
    """All that the second process does. First it sends why the file can't be loaded, or None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process handles Ctrl-C
    threading.Thread(target=exit_with_parent, daemon=True).start()
    print_at_once()
    try:
        strategy = load_strategy(file)
    except CannotPlay as error:
        pipe.send(str(error))
    except (Exception, SystemExit) as error:
        pipe.send(f"\n{trace_of(error)}")
    else:
        pipe.send(None)
        with contextlib.suppress(EOFError, OSError):
            while True:
                pipe.send(decide(strategy, pipe.recv()))


class StrategyProcess:
    """Runs your code in a second process, which can be stopped whatever it is doing."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.loaded = False
        self.process: Any = None
        self.pipe: Any = None

    async def load(self) -> None:
        self.stop()
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=answer_questions, args=(self.file, other_end))
        self.process.start()
        other_end.close()
        try:
            problem = await self.receive(f"{self.file} is still loading. Has it a loop outside any function?")
        except (EOFError, OSError):
            problem = "Its process ended."
        if problem:
            raise CannotPlay(f"Cannot load {self.file}. {problem}")
        self.loaded = True

    async def decide(self, game: Message) -> Optional[Message]:
        """Gives None if the process has ended."""
        try:
            self.pipe.send(game)
            request: Message = await self.receive(f"choose_move is still thinking in game {game['game']}")
            return request
        except (EOFError, OSError):
            self.loaded = False
            return None

    async def receive(self, warning_if_slow: str) -> Any:
        reminder = asyncio.get_running_loop().call_later(10, warn, warning_if_slow)
        try:
            return await asyncio.to_thread(self.pipe.recv)
        finally:
            reminder.cancel()

    def stop(self) -> None:
        self.loaded = False
        if self.process:
            self.process.kill()


# ---- Talking to the server ----

ERRORS_TO_WAIT_OUT = ("rate_limited", "unavailable", "too_many")
ILLEGAL_MOVE_ERRORS = ("cell_taken", "off_board", "column_full", "wrong_row", "forbidden_move")
REQUESTS_IN_A_GAME = ("move", "choose", "resign", "decline")


def step_of(game: Message) -> tuple[int, Optional[str], int]:
    """Changes with every move, every choice in swap2 and every take-back."""
    return game["ply"], game.get("phase"), game.get("takebacks", 0)


def rules_in(settings: Message) -> Message:
    """With what the server would fill in for those that are left out."""
    size = settings.get("size", 3)
    rows, cols = settings.get("rows") or size, settings.get("cols") or size
    defaults = {"k": min(rows, cols), "rule": "freestyle", "gravity": False, "opening_rule": None}
    return {"rows": rows, "cols": cols} | {name: settings.get(name, defaults[name]) for name in defaults}


def suits(challenge: Message, sought: Message) -> bool:
    """Your code may know only the game that it seeks. Without --time, any clock will do if it is unrated."""
    if rules_in(challenge) != rules_in(sought) or (challenge["rated"] and not sought["rated"]):
        return False
    return challenge["time"] == sought.get("time") or not (challenge["rated"] or "time" in sought)


def outcome_of(result: str, our_side: str) -> str:
    if result in ("draw", "aborted"):
        return result
    return "won" if result == our_side else "lost"


class Bot:
    """One player. Each on_... method handles one type of message from the server."""

    def __init__(self, options: argparse.Namespace, strategy: StrategyProcess) -> None:
        self.options = options
        self.strategy = strategy
        self.token_file = token_file_for(options)
        self.token: Optional[str] = None
        if self.token_file and self.token_file.exists():
            self.token = self.token_file.read_text("utf-8-sig", "replace").strip() or None
        self.player_id = ""
        self.finished = False
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.last_sent: dict[Optional[str], dict[str, Message]] = {}  # by game, then by type

        self.games: dict[str, Message] = {}  # the unfinished ones, by id
        self.turns: asyncio.Queue[str] = asyncio.Queue()  # the ids of games that wait for us
        self.thinking_about: Optional[str] = None
        self.decisions: dict[str, tuple[object, Message]] = {}  # each game's latest, with its step
        self.tally: Counter[str] = Counter()
        self.games_played = 0

        self.invitation: str = options.join  # the game to join, and later its latest rematch
        self.invitation_played = False
        self.challenge: Optional[Message] = None  # the one to accept, once our seek is cancelled
        self.entered = False
        self.stalled = False
        self.round = 0

    def send(self, request: Message) -> None:
        self.last_sent.setdefault(request.get("game"), {})[request["type"]] = request
        self.outbox.put_nowait(json.dumps(request))

    def say_hello(self) -> None:
        """With variants, the server lets us play rectangles, gravity, renju and swap2."""
        identity = {"name": self.options.name, "token": self.token}
        if not self.token:  # on a closed server, an invitation does in place of the join code
            identity["code"] = self.options.join_code or self.options.join or None
        self.send({"type": "hello", **identity, "bot": True, "variants": True})

    def ask_for_a_game(self) -> None:
        if self.invitation_played:
            self.send({"type": "offer", "game": self.invitation, "what": "rematch"})
        elif self.invitation:
            self.send({"type": "join", "game": self.invitation})
        elif not self.options.tournament and not self.games:
            self.send({"type": "seek", **self.options.settings})

    def receive(self, message: Message) -> None:
        handlers = {
            "welcome": self.on_welcome,
            "state": self.on_state,
            "moved": self.on_moved,
            "over": self.on_over,
            "challenged": self.on_challenged,
            "cancelled": self.on_cancelled,
            "offered": self.on_offered,
            "declined": self.on_declined,
            "tournament": self.on_tournament,
            "erased": self.on_erased,
            "error": self.on_error,
        }
        if message["type"] in handlers:
            handlers[message["type"]](message)

    def on_welcome(self, welcome: Message) -> None:
        """The answer to hello. A state follows for each game that we are still in."""
        self.player_id = welcome["player"]["id"]
        self.token = welcome["token"]
        self.challenge = None  # it comes again if it is still open
        if self.token_file:
            try:
                self.token_file.touch(0o600)
                self.token_file.write_text(welcome["token"])
            except OSError as error:
                raise CannotPlay(f"Cannot save the token: {error}")
        say(f"Playing as {welcome['player']['name']} on {self.options.url}")

        ended_while_away = self.games.keys() - welcome["games"]
        for game_id in ended_while_away:
            self.send({"type": "watch", "game": game_id})  # its state has the result
        if self.options.tournament:
            self.send({"type": "tournament_watch", "tournament": self.options.tournament})
        elif not self.games and (self.invitation or not welcome["games"]):
            self.ask_for_a_game()

    def on_state(self, game: Message) -> None:
        """Everything about one game. It comes again after a choice in swap2, which may change our side."""
        if self.invitation_played and game["game"] == self.invitation:
            return
        if self.invitation and game.get("rematch_of") == self.invitation:
            self.invitation, self.invitation_played = game["game"], False
        self.games[game["game"]] = game
        for offer in game["offers"]:
            self.on_offered({**offer, "game": game["game"]})
        if game["status"] == "over":
            self.on_over(game)
        elif game["turn"] == game["you"]:
            self.turns.put_nowait(game["game"])

    def on_moved(self, moved: Message) -> None:
        """Either side has moved."""
        game = self.games.get(moved["game"])
        if not game:
            return
        game["moves"].append([moved["row"], moved["col"]])
        for field in ("ply", "turn", "clock", "deadline_ms", "phase", "forbidden"):
            game[field] = moved.get(field)
        if game["turn"] == game["you"]:
            self.turns.put_nowait(game["game"])

    def on_over(self, over: Message) -> None:
        """A game has ended."""
        game = self.games.get(over["game"])
        if not game:
            return
        self.report_result(game, over)
        self.forget_game(game["game"])
        if self.invitation and game["game"] != self.invitation:
            return  # a game left from an earlier run
        self.invitation_played = bool(self.invitation)
        if over["result"] != "aborted" or self.invitation:
            self.games_played += 1
        if self.games_played == self.options.games:
            self.finished = True
        else:
            self.ask_for_a_game()

    def on_challenged(self, challenge: Message) -> None:
        """Someone asks us for a game."""
        if self.options.tournament or self.invitation or self.games or self.challenge:
            self.decline_challenge(challenge, "this bot is busy")
        elif not suits(challenge, self.options.settings):
            self.decline_challenge(challenge, "it is not the game that this bot seeks")
        else:
            self.challenge = challenge
            self.send({"type": "cancel"})  # or the seek might become a second game

    def on_cancelled(self, _: Message) -> None:
        """Our seek is gone, though it may have become a game first."""
        challenge, self.challenge = self.challenge, None
        if challenge and self.games:
            self.decline_challenge(challenge, "this bot is busy")
        elif challenge:
            self.send({"type": "join", "game": challenge["game"]})

    def decline_challenge(self, challenge: Message, reason: str) -> None:
        say(f"Declined a challenge from {challenge['player']['name']}: {reason}")
        self.send({"type": "decline", "game": challenge["game"], "what": "challenge"})

    def on_offered(self, offer: Message) -> None:
        """We take no move back. An offer of a draw ends by itself when we move."""
        game = self.games.get(offer["game"])
        if game and offer["what"] == "takeback" and offer["side"] != game["you"]:
            self.send({"type": "decline", "game": game["game"], "what": "takeback"})

    def on_declined(self, declined: Message) -> None:
        if declined["what"] == "challenge":
            self.last_sent.pop(declined["game"], None)
        elif declined["what"] == "rematch" and declined["game"] == self.invitation:
            say("The rematch was declined")
            self.finished = True

    def on_tournament(self, tournament: Message) -> None:
        """Everything about a tournament. The server starts its games for us."""
        if tournament["tournament"] != self.options.tournament:
            return
        rows = {row["player"]["id"]: row for row in tournament["standings"]}
        row = rows.get(self.player_id)
        if tournament["status"] == "finished":
            place = f": rank {row['rank']}, score {row['points']:g}" if row else ""
            say(f"The tournament is over{place}")
            self.finished = True
        elif not row or row["state"] in ("left", "removed"):
            # If we may not enter, the error says why. The code is used only once, or two bots that
            # have it would take the entry from each other for ever.
            code = None if self.entered else self.options.code
            self.send({"type": "tournament_enter", "tournament": self.options.tournament, "code": code})
        else:
            self.report_progress(tournament, row)

    def on_erased(self, _: Message) -> None:
        """Our player is gone for good. To sign up again would bring its name back."""
        if self.token_file:
            self.token_file.unlink(missing_ok=True)
        raise CannotPlay("This bot's player has been erased from the server")

    def on_error(self, error: Message) -> None:
        """The server has refused a request."""
        code, request_type, game_id = error["code"], error.get("request", ""), error.get("game")
        text = f"Error ({code}): {error['message']}"
        if code in ERRORS_TO_WAIT_OUT:
            warn(text)
            pause = error.get("retry_ms", 1000) / 1000
            asyncio.get_running_loop().call_later(pause, self.send_again, game_id, request_type)
        elif code == "bad_token":
            warn("The server doesn't know the saved token; starting as a new player")
            for unfinished in list(self.games):
                self.forget_game(unfinished)
            self.token, self.entered = None, False
            self.say_hello()
        elif code == "bad_code" and request_type == "hello":
            advice = "Yours is wrong." if self.options.join_code else "Add --join-code, with that code."
            raise CannotPlay(f"Error (bad_code): This server asks newcomers for its join code. {advice}")
        elif code == "bad_code" and self.entered:
            raise CannotPlay("Another player has taken over this entry, with its code")
        elif code == "bad_code" and not self.options.code:
            raise CannotPlay("Error (bad_code): This tournament has a roster. Add --code, with your code.")
        elif code in ILLEGAL_MOVE_ERRORS:
            warn(text)
            self.send({"type": "resign", "game": game_id, "cause": "illegal_move"})
        elif code == "unknown_game" and game_id in self.games:  # the server was restored from a backup
            warn(text)
            self.forget_game(error["game"])
            self.ask_for_a_game()
        elif request_type == "join" and not self.invitation:  # the challenge was withdrawn just before
            self.ask_for_a_game()
        elif request_type in REQUESTS_IN_A_GAME:  # it came late, or twice
            warn(text)
        else:
            raise CannotPlay(text)

    def send_again(self, game_id: Optional[str], request_type: str) -> None:
        request = self.last_sent.get(game_id, {}).get(request_type)
        if request and not (request_type == "seek" and self.games):
            self.send(request)

    def forget_game(self, game_id: str) -> None:
        del self.games[game_id]
        self.decisions.pop(game_id, None)
        self.last_sent.pop(game_id, None)
        if game_id == self.thinking_about:
            warn(f"choose_move had not returned when game {game_id} ended, so it was stopped")
            self.strategy.stop()

    async def take_turns(self) -> None:
        """Asks your code about one game at a time, while messages go on arriving."""
        while True:
            if not self.strategy.loaded:
                try:
                    await self.strategy.load()
                except CannotPlay as error:  # perhaps the file is being edited, so try again after a game
                    warn(str(error))
            game = self.games.get(await self.turns.get())
            if game and game["turn"] == game["you"]:
                await self.take_turn(game)

    async def take_turn(self, game: Message) -> None:
        game_id, step = game["game"], step_of(game)
        decided_at, request = self.decisions.get(game_id, (None, None))
        if decided_at != step:  # else the connection was lost, and we only send the same again
            self.thinking_about = game_id
            request = await self.strategy.decide(game)
            self.thinking_about = None
        if game_id in self.games and step_of(self.games[game_id]) == step:
            request = request or resign(game, "crash", "the process that runs your code has ended")
            self.decisions[game_id] = step, request
            self.send({**request, "game": game_id})

    def report_result(self, game: Message, over: Message) -> None:
        outcome = outcome_of(over["result"], game["you"])
        self.tally[outcome] += 1
        opponent = game["players"]["o" if game["you"] == "x" else "x"]
        against = f" against {opponent['name']}" if opponent else ""
        detail = f" [{over['detail']}]" if "detail" in over else ""
        say(f"Game {game['game']}: {outcome} ({over['reason']}) as {game['you']}{against}{detail}")
        if outcome == "lost" and over["reason"] == "time":
            warn(f"Your time ran out in game {game['game']}")

    def report_progress(self, tournament: Message, row: Message) -> None:
        if not self.entered:
            say(f"Entered {tournament['name']} as {row['player']['name']}")
        if tournament.get("bye") == self.player_id and tournament["round"] != self.round:
            say(f"Round {tournament['round']}: you have a bye")
        stalled = row["state"] == "stalled"
        if stalled and not self.stalled:
            warn("After three abandoned games running, this bot gets no more until you start it again")
        self.entered, self.stalled, self.round = True, stalled, tournament.get("round", 0)

    def report_tally(self) -> None:
        tally = self.tally
        aborted = f", {tally['aborted']} aborted" if tally["aborted"] else ""
        if self.player_id:
            say(f"Total: {tally['won']} won, {tally['draw']} drawn, {tally['lost']} lost{aborted}")


async def run_until_one_ends(*jobs: Any) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        min(done, key=tasks.index).result()  # raises what the job raised; of two, the one named first
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def play_on(socket: Any, bot: Bot) -> None:
    """Carries messages both ways over one connection."""

    async def read() -> None:
        while not bot.finished:
            bot.receive(json.loads(await socket.recv()))

    async def write() -> None:
        while True:
            await socket.send(await bot.outbox.get())

    # What was meant for the last connection is dropped. The answer to hello says what is needed now.
    bot.outbox = asyncio.Queue()
    bot.last_sent.clear()
    bot.say_hello()
    await run_until_one_ends(read(), write())


async def stay_connected(bot: Bot) -> None:
    try:
        from websockets import WebSocketException, connect  # type: ignore[attr-defined]
    except ImportError:
        raise CannotPlay(
            "The websockets package is missing. On Debian or Ubuntu: sudo apt install python3-websockets\n"
            "On Windows: py -m pip install websockets"
        )
    url = bot.options.url
    # From version 15 on, websockets would ask a proxy even for a server on this machine.
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")
    os.environ["no_proxy"] = f"{urlsplit(url).hostname},{exempt}"
    last_warning = ""
    while not bot.finished:
        # The pause is random, so that a whole class doesn't come back in the same instant.
        pause = asyncio.create_task(asyncio.sleep(random.uniform(0.5, 1.5)))
        try:
            # The pings find out a link that has died without a word.
            connecting = connect(url, max_size=None, ping_interval=10, ping_timeout=10, close_timeout=1)
            async with connecting as socket:
                last_warning = ""
                await play_on(socket, bot)
        except (OSError, EOFError, asyncio.TimeoutError, json.JSONDecodeError, WebSocketException) as error:
            warning = f"No connection to {url} ({str(error) or 'no answer'}); trying again"
            if warning != last_warning:
                warn(warning)
            last_warning = warning
            await pause


# ---- The command line ----

DEFAULT_SERVER = "ws://127.0.0.1:8080"
DAY_MS = 24 * 60 * 60 * 1000
SETTINGS = ("size", "rows", "cols", "k", "rule", "gravity", "opening_rule", "time", "rated")
GAMES: dict[str, Message] = {
    "tic-tac-toe": {"rows": 3, "cols": 3, "k": 3},
    "connect4": {"rows": 6, "cols": 7, "k": 4, "gravity": True},
    "gomoku": {"rows": 15, "cols": 15, "k": 5},
    "swap2": {"rows": 15, "cols": 15, "k": 5, "rule": "exact", "opening_rule": "swap2"},
    "renju": {"rows": 15, "cols": 15, "k": 5, "rule": "renju"},
}


def time_control(text: str) -> Message:
    """3+2 is three minutes each, and two seconds more for every move. 5s is five seconds a move."""
    number = r"\s*(\d{1,9}(?:\.\d+)?)\s*"
    if clock := re.fullmatch(rf"{number}\+{number}", text):
        initial_ms, increment_ms = round(float(clock[1]) * 60_000), round(float(clock[2]) * 1000)
        if 100 <= initial_ms <= DAY_MS and increment_ms <= DAY_MS:
            return {"initial_ms": initial_ms, "increment_ms": increment_ms}
    elif limit := re.fullmatch(rf"{number}s\s*", text):
        move_ms = round(float(limit[1]) * 1000)
        if 100 <= move_ms <= DAY_MS:
            return {"move_ms": move_ms}
    raise argparse.ArgumentTypeError(
        "must be like 3+2 (minutes, and seconds added a move) or 5s (a move), from 0.1 s to 24 hours"
    )


def settings_to_seek(options: argparse.Namespace) -> Message:
    """Those of --game, with the other flags laid over them."""
    settings = dict(GAMES.get(options.game, {}))
    if options.size is not None:
        settings.update(rows=None, cols=None)
    flags = vars(options)
    return settings | {field: flags[field] for field in SETTINGS if flags[field] is not None}


def warn_of_a_long_row(settings: Message) -> None:
    """Someone who asks only for a large board most likely wants five in a row."""
    k = rules_in(settings)["k"]
    if "k" not in settings and k > 5:
        warn(f"Without --k, this board means {k} in a row. For five in a row, add --k 5")


def socket_url(address: str) -> str:
    """Takes the address of the page as well as that of the socket."""
    server = re.sub("^http", "ws", address).rstrip("/").removesuffix("/ws")
    parts = urlsplit(server)
    if parts.scheme not in ("ws", "wss") or not parts.hostname or parts.fragment or parts.port == 0:
        raise ValueError(address)
    return f"{server}/ws"


def token_file_for(options: argparse.Namespace) -> Optional[Path]:
    """The token is the player's password. With no file each run is a new player, so two copies can meet."""
    if not options.name and not options.tournament:
        return None
    owner = f"{options.url} {options.code or options.name or ''}"
    return Path(hashlib.sha256(owner.encode(errors="replace")).hexdigest()[:12] + ".token")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", help="the server's address")
    parser.add_argument("--name", help="the name that others see")
    parser.add_argument("--join-code", help="a closed server's code for newcomers; or set INAROW_JOIN_CODE")
    parser.add_argument("--strategy", type=Path, help="the file with choose_move, in place of my_bot.py")
    parser.add_argument("--games", type=int, help="exit after this many games")
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--join", default="", help="the id or the link of a game to join")
    place.add_argument("--tournament", default="", help="the id or the link of a tournament to enter")
    parser.add_argument("--code", help="your code, if the tournament has a roster")
    seek = parser.add_argument_group("what to seek, without --join or --tournament")
    seek.add_argument("--game", choices=GAMES, help="a well-known game; the next flags override its rules")
    seek.add_argument("--size", type=int, help="the side of a square board")
    seek.add_argument("--rows", type=int, help="with --cols, in place of --size")
    seek.add_argument("--cols", type=int, help="with --rows, in place of --size")
    seek.add_argument("--k", type=int, help="how many in a row win; by default a whole side")
    seek.add_argument("--rule", help="freestyle, exact or renju")
    seek.add_argument("--gravity", action=argparse.BooleanOptionalAction, help="marks fall to the bottom")
    seek.add_argument("--opening-rule", help="swap2")
    seek.add_argument("--time", type=time_control, help="3+2 (minutes, and seconds added) or 5s (a move)")
    seek.add_argument("--rated", action="store_true", help="play for a rating")
    options = parser.parse_args()

    if options.code and not options.tournament:
        parser.error("--code needs --tournament")
    options.join_code = (options.join_code or os.environ.get("INAROW_JOIN_CODE", "")).strip()
    # A link also names its server.
    tournament_server, _, options.tournament = options.tournament.strip().rpartition("#/t/")
    game_server, _, options.join = options.join.strip().rpartition("#/g/")
    try:
        options.url = socket_url(options.url or tournament_server or game_server or DEFAULT_SERVER)
    except ValueError:
        parser.error("--url must be like ws://HOST:PORT/ws or wss://HOST/ws")
    if options.join and not options.games:
        options.games = 1
    options.settings = settings_to_seek(options)
    return options


def write_starter() -> None:
    try:
        with STARTER_FILE.open("x") as file:  # "x" never overwrites
            file.write(STARTER)
    except FileExistsError:
        return
    say(f"Wrote {STARTER_FILE}, which plays at random. Edit its choose_move, and run this again.")
    if Path("bot.py").exists() and not Path("bot.py").samefile(__file__):
        say(f"bot.py is not used. If your choose_move is there, copy it into {STARTER_FILE}.")


def print_at_once() -> None:
    """Also into a file, and also where the terminal lacks a letter of someone's name."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # in an editor's own console it may not be
        sys.stdout.reconfigure(line_buffering=True, errors="replace")


async def wait_for_ctrl_c() -> None:
    pressed, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(pressed.set))
    await pressed.wait()


async def play(options: argparse.Namespace) -> None:
    if not options.strategy:
        write_starter()
    if not options.tournament and not options.join:
        warn_of_a_long_row(options.settings)
    strategy = StrategyProcess(options.strategy or STARTER_FILE)
    bot = Bot(options, strategy)
    try:
        await strategy.load()
        await run_until_one_ends(stay_connected(bot), bot.take_turns())
    finally:
        strategy.stop()
        bot.report_tally()


def main() -> None:
    options = parse_options()
    print_at_once()
    try:
        asyncio.run(run_until_one_ends(wait_for_ctrl_c(), play(options)))
    except (CannotPlay, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
