// Walks one page through every view, with real games behind it.
import assert from "node:assert/strict";
import { challenge, inbox } from "./lobby.mjs";
import { button, play, press, rename, sees, status } from "./page.mjs";
import { CONNECT4, CONNECT4_WIN, cellsOf, RENJU, RENJU_FOULS, SWAP2 } from "./variants.mjs";

/** A game of gomoku between two medium-level bots, which x wins. */
export const GOMOKU = `7,6 8,7 7,7 7,5 8,6 6,6 9,5 6,8 10,4 11,3 8,4 6,7 6,9 6,5 6,4
  9,4 10,6 7,3 11,6 9,6 11,7 12,8 10,5 10,3 11,5 11,8 12,5 13,5 8,5`
  .split(/\s+/)
  .map((cell) => cell.split(",").map(Number));

/** Plays `moves` between two WebSocket clients. */
export async function playMoves(game, clients, moves) {
  for (const [index, [row, col]] of moves.entries()) {
    await clients[index % 2].ask({ type: "move", game, row, col }, { type: "moved", game, ply: index + 1 });
  }
}

/** Starts a game between two WebSocket clients and plays `moves`; gives its id. */
export async function stage(x, o, settings, moves) {
  const { game } = await x.ask({ type: "create", ...settings }, { type: "state", status: "waiting" });
  await o.ask({ type: "join", game }, { type: "state", game });
  await playMoves(game, [x, o], moves);
  return game;
}

/** Makes `client` take a free cell whenever it is to move in a tournament, while `client.resting` is not set. */
export function playByItself(client) {
  const games = new Map();
  const consider = () => {
    for (const { game, size, you, turn, moves } of client.resting ? [] : games.values()) {
      if (turn !== you) continue;
      const cells = Array.from({ length: size * size }, (_, i) => [Math.floor(i / size), i % size]);
      const free = cells.filter((cell) => !moves.some((move) => `${move}` === `${cell}`));
      const [row, col] = free[(client.welcome.player.name.length * (moves.length + 1)) % free.length];
      client.send({ type: "move", game, row, col, ply: moves.length + 1 });
    }
  };
  client.socket.on("message", (data) => {
    const message = JSON.parse(data);
    const game = games.get(message.game);
    if (message.type === "state" && message.tournament) games.set(message.game, message);
    else if (message.type === "moved" && game) {
      game.moves.push([message.row, message.col]);
      game.turn = message.turn;
    } else return message.type === "over" && games.delete(message.game);
    consider();
  });
  return () => {
    client.resting = false;
    consider();
  };
}

/** `page` and the WebSocket client `me` are the same player. */
export async function tourVariants(site, { page, me, rival }, look) {
  const time = { initial_ms: 600_000, increment_ms: 2000 };
  const go = (game) => page.goto(`${site.base}#/g/${game}`);
  const connect4 = await stage(me, rival, { ...CONNECT4, time }, CONNECT4_WIN.slice(0, -1));
  await go(connect4);
  await status(page, "Your turn");
  await look("connect4", page);
  me.send({ type: "move", game: connect4, col: CONNECT4_WIN.at(-1)[1] });
  await status(page, "You won");
  await look("connect4-won", page);
  await go(await stage(me, rival, { ...RENJU, time }, RENJU_FOULS));
  await page.locator(".forbidden").first().waitFor();
  await look("renju", page);

  const { game } = await rival.ask({ type: "create", ...SWAP2, time }, { status: "waiting" });
  await go(game);
  await button(page, "Join game").waitFor();
  await look("swap2-invited", page);
  await press(page, "Join game");
  await status(page, "Waiting for mark 1");
  await playMoves(game, [rival, rival], cellsOf("8,8 8,9 10,11"));
  await status(page, "Choose your side");
  await look("swap2-choose", page);
  await press(page, "Add two");
  await status(page, "Place an O");
  await look("swap2-place", page);
}

async function tourAnalysis(site, page, look) {
  await page.goto(`${site.base}#/analysis`);
  await sees(page, "Estimate");
  await look("analysis-empty", page);
  await page.goto(`${site.base}#/analysis/tic-tac-toe/b2a3(b3a1(c1)c3)c1/3`);
  await sees(page, "Proven");
  await look("analysis", page);
  for (const tool of ["Play on", "Share", "Open a record", "New board"]) {
    await press(page, tool);
    await look(`analysis-${tool.toLowerCase().replaceAll(" ", "-")}`, page);
    await press(page, "Close");
  }
  await page.goto(`${site.base}#/analysis/gomoku/z1`);
  await status(page, "off the board");
  await look("analysis-bad-link", page);
}

/** A challenge each way, and a take-back in the game that comes of one. */
async function tourChallenges(site, { page, me, rival }, look) {
  const sent = await me.ask({ type: "create", invite: rival.id }, { status: "waiting", ply: 0, size: 3 });
  await page.goto(`${site.base}#/g/${sent.game}`);
  await button(page, "Withdraw challenge").waitFor();
  await look("challenging", page);
  rival.send({ type: "decline", game: sent.game, what: "challenge" });
  await button(page, "Challenge again").waitFor();
  await look("declined", page);

  const position = { size: 15, k: 5, moves: GOMOKU.slice(0, 8) };
  const { game } = await rival.ask({ type: "create", invite: me.id, ...position }, { opening: 8 });
  await page.goto(`${site.base}#/g/${game}`);
  await button(page, "Accept challenge").waitFor();
  await look("challenged", page);
  await press(page, "Accept challenge");
  await rival.next({ type: "state", game, status: "playing" });
  await rival.ask({ type: "move", game, row: 3, col: 3 }, { type: "moved", game });
  rival.send({ type: "offer", game, what: "takeback" });
  await sees(page, "asks for a take-back");
  await look("takeback", page);
  await rival.ask({ type: "resign", game }, { type: "over", game });
}

/** Starts on the front page. */
async function tourLobby(site, { page, me, rival }, look) {
  const wordy = await site.server.player({ name: "Someone with a very long name 🦊" });
  const time = { initial_ms: 180_000, increment_ms: 2000 };
  await wordy.ask({ type: "seek", rows: 9, cols: 12, k: 5, rule: "exact", time, rated: true }, "seeking");
  await button(page, "Play Someone").waitFor();
  await page.locator("#live a").first().waitFor();
  await page.locator("#leaders li").first().waitFor();
  await page.getByText("Customise").click();
  await look("home", page);

  await page.getByRole("link", { name: "The whole leaderboard" }).click();
  await page.locator(".leaderboard .own").waitFor();
  const game = await challenge(wordy, me, { ...SWAP2, time });
  await inbox(page).waitFor();
  await look("leaderboard-and-inbox", page);
  await wordy.ask({ type: "cancel", game }, "over");
  await page.goto(`${site.base}#/p/${rival.id}`);
  await page.getByText("The graph as a table").click();
  await page.locator("#games li").first().waitFor();
  await page.getByRole("button", { name: "Challenge", exact: true }).click();
  await look("player", page);
}

async function tourTournament(site, page, look) {
  await page.getByRole("link", { name: "Tournaments", exact: true }).click();
  await page.getByLabel("Tournament name").fill("Period 3");
  await look("host", page);
  await page.getByLabel("Seconds a move").fill("600");
  await press(page, "Create tournament");
  await status(page, "Open for entries");
  const tournament = page.url().split("/").at(-1);
  const bots = [];
  for (const name of ["Minimax", "Corners first", "Random", "A bot with a very long name too", "Greedy 🦊"]) {
    bots.push(await site.server.player({ name, bot: true }));
    await bots.at(-1).ask({ type: "tournament_enter", tournament }, "tournament");
  }
  await status(page, "5 ready");
  await look("tournament-open", page);
  const resume = bots.map(playByItself);
  bots[2].resting = true;
  await press(page, "Start");
  const { game } = await bots[2].next({ type: "state", tournament });
  await bots[2].attempt({ type: "move", game, row: 9, col: 9 }, "error");
  await page.locator("#crosstable td a").nth(11).waitFor();
  await page.locator("#live a").first().waitFor();
  await look("tournament-running", page);
  resume[2]();
  await status(page, "Finished");
  await page.locator("#crosstable td a").nth(39).waitFor();
  await look("tournament-finished", page);
}

async function tourSwiss(site, page, look) {
  await press(page, "Run again");
  await page.getByLabel("Format").selectOption("Swiss");
  await page.getByLabel("Each round starts").selectOption("By hand");
  await page.getByLabel("Roster").fill("Minimax\nCorners first\nRandom\nA bot with a very long name too");
  await look("host-again", page);
  await press(page, "Create tournament");
  await press(page, "Show codes");
  const tournament = page.url().split("/").at(-1);
  const bots = [];
  for (const code of (await page.locator("#code-rows code").allTextContents()).slice(1)) {
    bots.push(await site.server.player({ bot: true }));
    await bots.at(-1).ask({ type: "tournament_enter", tournament, code }, "tournament");
    playByItself(bots.at(-1));
  }
  await status(page, "3 ready");
  await press(page, "Enter as a player");
  await look("roster", page);
  // A window in full screen can't be resized, and no event tells a page that its window has left it.
  await page.evaluate(() => {
    document.documentElement.requestFullscreen = async () => {};
  });
  await page.getByRole("link", { name: "Big screen" }).click();
  await page.locator("#screen-qr[src]").waitFor();
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);
  await look("big-screen", page);
  await page.getByRole("link", { name: "Close" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Start");
  await button(page, "Next round").waitFor();
  await page.locator("#crosstable td a").first().waitFor();
  await look("swiss", page);
}

/** Calls `look(name, page)` at each view. `options` are the browser profile's. */
export async function tour(site, options, look) {
  const page = await site.visit("", options);
  const go = (hash) => page.goto(site.base + hash);
  await rename(page, "Crosses");
  const me = await site.server.player({ token: await page.evaluate(() => localStorage["inarow/token"]) });
  const rival = await site.server.player({ name: "Noughts", bot: true, variants: true });

  await press(page, "Quick game");
  await sees(page, "Nobody else is looking");
  await look("seeking", page);
  await press(page, "Invite a friend");
  await page.locator("#qr[src]").waitFor();
  await look("inviting", page);
  const time = { initial_ms: 600_000, increment_ms: 2000 };
  const { game } = await rival.ask({ type: "create", side: "o", rated: true, time }, "state");
  await go(`#/g/${game}`);
  await button(page, "Join game").waitFor();
  await look("invited", page);
  await press(page, "Join game");
  for (const [row, col, answer] of [
    [1, 2, { row: 1, col: 1 }],
    [3, 2, { row: 0, col: 0 }],
    [3, 3, { row: 2, col: 0 }],
  ]) {
    await play(page, row, col);
    await rival.ask({ type: "move", game, ...answer }, { type: "moved", side: "o" });
  }
  rival.send({ type: "offer", game, what: "draw" });
  await button(page, "Accept").waitFor();
  await look("playing", page);
  await play(page, 2, 1);
  rival.send({ type: "move", game, row: 0, col: 2 });
  await button(page, "Show the losing move").waitFor();
  await look("lost", page);
  await press(page, "Show the losing move");
  await look("review", page);

  await go(`#/g/${await stage(me, rival, { size: 15, k: 5, time }, GOMOKU.slice(0, 18))}`);
  await status(page, "Your turn");
  await look("gomoku", page);
  await rival.ask({ type: "seek" }, "seeking");
  const quick = await me.ask({ type: "seek" }, { type: "state", kind: "paired" });
  await go(`#/g/${quick.game}`);
  await button(page, "Resign").waitFor();
  await look("quick", page);
  await me.ask({ type: "resign", game: quick.game }, { type: "over", game: quick.game });
  await tourChallenges(site, { page, me, rival }, look);
  await tourVariants(site, { page, me, rival }, look);
  await go("#/");
  await tourLobby(site, { page, me, rival }, look);
  await tourAnalysis(site, page, look);
  await go("#/me");
  await press(page, "Show my private link");
  await page.locator("#qr[src]").waitFor();
  await look("profile", page);
  await go("#/key/secret");
  await button(page, "Use this identity").waitFor();
  await look("arrival", page);
  await go("#/g/nosuchgame");
  await sees(page, "no game or tournament");
  await look("missing", page);
  await tourTournament(site, page, look);
  await tourSwiss(site, page, look);
  return { page, me, rival };
}
