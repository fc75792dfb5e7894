"""A bot for inarow: edit choose_move, and run it. Needs Python 3.9 and the websockets package."""
import argparse
import asyncio
import hashlib
import json
import random
import re
import signal
import sys
from pathlib import Path
from typing import Any

from websockets import WebSocketException, connect  # type: ignore[attr-defined]


def choose_move(board: list[list[str]], side: str, game: dict[str, Any]) -> tuple[int, int]:
    """board[row][col] is "x", "o" or "", and game has k, rule, moves and clock. Returns (row, col)."""
    return random.choice([(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if not mark])


parser = argparse.ArgumentParser(description=__doc__)
for flag in "--url", "--name", "--tournament", "--size", "--k", "--games":
    parser.add_argument(flag, type=int if flag in ("--size", "--k", "--games") else str)
args = parser.parse_args()
link, _, tournament = (args.tournament or "").rpartition("#/t/")
url = re.sub("^http", "ws", args.url or link or "ws://127.0.0.1:8080").rstrip("/").removesuffix("/ws") + "/ws"
token_file = Path(hashlib.sha256(f"{url} {args.name or ''}".encode()).hexdigest()[:12] + ".token")
lasting = args.name or tournament  # otherwise each copy is a new player, so two can meet
me = {"token": token_file.read_text().strip() or None if lasting and token_file.exists() else None}
games: dict[str, dict[str, Any]] = {}
results: list[str] = []


async def play(socket: Any) -> None:
    async def send(kind: str, **fields: Any) -> None:
        sent[kind, fields.get("game")] = json.dumps({"type": kind, **fields})
        await socket.send(sent[kind, fields.get("game")])

    sent: dict[tuple[str, Any], str] = {}
    await send("hello", name=args.name, bot=True, token=me["token"])
    while True:
        message = json.loads(await socket.recv())
        kind, game_id = message["type"], message.get("game")
        if kind == "welcome":
            me.update(message["player"], token=message["token"])
            if lasting:
                token_file.touch(0o600)
                token_file.write_text(message["token"])
            print(f"Playing as {me['name']} on {url}", flush=True)
            for missed in games.keys() - message["games"]:
                await send("watch", game=missed)  # it ended while we were away
            if tournament:
                await send("tournament_watch", tournament=tournament)
            elif not games and not message["games"]:
                await send("seek", size=args.size, k=args.k)
        elif kind == "tournament" and message["tournament"] == tournament:
            row = next((row for row in message["standings"] if row["player"]["id"] == me["id"]), None)
            if message["status"] == "finished":
                return print("The tournament is over" + (f": rank {row['rank']}" if row else ""))
            if not row or row["state"] in ("left", "removed"):
                await send("tournament_enter", tournament=tournament)  # if we may not, the error says why
        elif kind == "error":
            print(f"Error ({message['code']}): {message['message']}", file=sys.stderr)
            if message["code"] in ("rate_limited", "unavailable", "too_many"):
                await asyncio.sleep(message.get("retry_ms", 1000) / 1000)
                await socket.send(sent.get((message.get("request"), game_id), '{"type": "ping"}'))
            elif message["code"] == "bad_token":
                games.clear()
                await send("hello", name=args.name, bot=True)
            elif message["code"] in ("cell_taken", "off_board"):
                await send("resign", game=game_id)
            elif message["code"] in ("bad_field", "unknown_tournament", "wrong_status"):
                sys.exit(1)
        elif kind == "state":
            games[game_id] = message
        elif kind == "moved" and game_id in games:
            games[game_id]["moves"].append([message["row"], message["col"]])
            games[game_id].update(clock=message.get("clock"), ply=message["ply"], turn=message["turn"])
        if kind in ("state", "moved", "over") and (game := games.get(game_id)):
            if result := message.get("result"):
                results.append({"x": "lost", "o": "lost", game["you"]: "won"}.get(result, result))
                print(f"Game {games.pop(game_id)['game']}: {results[-1]} ({message['reason']})", flush=True)
                if len(results) - results.count("aborted") == args.games:
                    return
                if not games and not tournament:
                    await send("seek", size=args.size, k=args.k)
            elif message["turn"] == game["you"]:
                marks = {(r, c): "xo"[ply % 2] for ply, (r, c) in enumerate(game["moves"])}
                board = [[marks.get((r, c), "") for c in range(game["size"])] for r in range(game["size"])]
                r, c = await asyncio.to_thread(choose_move, board, game["you"], game)  # pings go on meanwhile
                await send("move", game=game_id, row=int(r), col=int(c), ply=message["ply"] + 1)


async def main() -> None:
    while True:  # until play() has nothing left to play
        try:
            async with connect(url, max_size=None, max_queue=None) as socket:
                return await play(socket)
        except (OSError, EOFError, asyncio.TimeoutError, WebSocketException) as error:
            if getattr(error, "filename", None):
                raise  # a file's fault, not the network's
            print(f"No connection to {url} ({error}); trying again", file=sys.stderr)
            await asyncio.sleep(random.uniform(0.5, 1.5))

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
asyncio.run(main())
