// How the bots answer a challenge, a request to take back, and an offer that is withdrawn.
import assert from "node:assert/strict";
import { join } from "node:path";
import { gomoku, harmless, startBridge } from "../bots/bridges.mjs";
import { commands, createTournament, meet, playOut, startBot } from "../bots/programs.mjs";
import { startRelay } from "../bots/relay.mjs";
import { root, startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually, inTime } from "./support/waiting.mjs";

const CLOCK = { initial_ms: 600_000, increment_ms: 2000 };
const CONNECT4 = { rows: 6, cols: 7, k: 4, gravity: true };

/** The id of the player whose seek is, or will be, the first in the lobby. */
async function seekerId(server) {
  const watcher = await server.player();
  watcher.send({ type: "lobby_watch" });
  const { seeks } = await watcher.next((m) => m.type === "lobby" && m.seeks.length > 0);
  return seeks[0].player.id;
}

const challenge = async (human, invite, settings) =>
  (await human.ask({ type: "create", invite, ...settings }, { type: "state", status: "waiting" })).game;

/** Challenges, and gives the answer: `declined`, or the game's `state`. */
async function answerTo(human, invite, settings = {}) {
  const game = await challenge(human, invite, settings);
  return human.next((m) => m.game === game && ["declined", "state"].includes(m.type));
}

async function assertDeclines(human, invite, settings) {
  assert.equal((await answerTo(human, invite, settings)).type, "declined", JSON.stringify(settings));
}

async function assertAccepts(human, invite, settings) {
  const state = await answerTo(human, invite, settings);
  assert.equal(state.status, "playing", JSON.stringify(settings));
  return state;
}

/** The human is x. Gives the bot's reply. */
function moveAndAwaitReply(human, game, row, col) {
  return human.ask({ type: "move", game, row, col }, { type: "moved", game, side: "o" });
}

/** A relay that keeps the next request of a type from the server, until the test lets it go. */
async function holdingRelay(t, server) {
  let trap;
  const request = (message, _bot, upstream) => {
    if (trap?.type !== message.type) return false;
    trap.caught(() => upstream.send(JSON.stringify(message)));
    trap = undefined;
    return true;
  };
  const relay = await startRelay(t, server, { request });
  relay.holdNext = (type) =>
    inTime(
      new Promise((caught) => {
        trap = { type, caught };
      }),
      `the bot's ${type}`,
    );
  return relay;
}

for (const [title, command] of Object.entries(commands)) {
  topic(title, () => {
    it("takes challenges to its own game, one at a time, and counts them", async (t) => {
      const server = await startServer(t);
      const bot = startBot(t, command, { url: server.wsUrl, game: "connect4", games: 2 });
      const id = await seekerId(server);
      const [ada, bob] = [await server.player({ name: "Ada" }), await server.player({ name: "Bob" })];
      for (const other of [
        { rows: 7, cols: 6 },
        { k: 5 },
        { rule: "exact" },
        { gravity: false },
        { rated: true },
      ])
        await assertDeclines(ada, id, { ...CONNECT4, ...other });
      const state = await assertAccepts(ada, id, { ...CONNECT4, side: "o" });
      await assertDeclines(bob, id, CONNECT4);
      assert.match((await playOut(ada, state)).reason, /line|full/);
      await server.metricReaches("inarow_seeks", 1);
      await playOut(bob, await assertAccepts(bob, id, { ...CONNECT4, time: CLOCK }));
      const { stdout } = await bot.exits();
      assert.match(stdout, /^Declined a challenge from Ada: it is not the game that this bot seeks$/m);
      assert.match(stdout, /^Declined a challenge from Bob: this bot is busy$/m);
    });

    it("keeps to its --time, and with --rated plays rated or not", async (t) => {
      const server = await startServer(t);
      startBot(t, command, { url: server.wsUrl, time: "10+2", rated: true });
      const id = await seekerId(server);
      const human = await server.player();
      for (const settings of [
        {},
        { rated: true },
        { time: { move_ms: 600_000 } },
        { time: CLOCK, opening_rule: "swap2" },
      ])
        await assertDeclines(human, id, settings);
      for (const rated of [true, false]) {
        const { game } = await assertAccepts(human, id, { time: CLOCK, rated });
        await human.ask({ type: "resign", game }, "over");
      }
    });

    it("declines in a tournament, and in a game that it was sent to join", async (t) => {
      const server = await startServer(t);
      const human = await server.player();
      startBot(t, command, { url: server.wsUrl, tournament: await createTournament(human) });
      const { standings } = await human.next((m) => m.type === "tournament" && m.standings.length > 0);
      await assertDeclines(human, standings[0].player.id);

      const { game } = await human.ask({ type: "create" }, "state");
      startBot(t, command, { url: server.wsUrl, join: game, games: 2 });
      const { players } = await human.next({ game, status: "playing" });
      await human.ask({ type: "resign", game }, { type: "offered", what: "rematch" });
      await assertDeclines(human, players.o.id);
    });

    it("outlasts a challenge that is withdrawn, or overtaken by its seek, as it answers", async (t) => {
      const server = await startServer(t);
      const relay = await holdingRelay(t, server);
      startBot(t, command, { url: relay.url, rated: true });
      const id = await seekerId(server);
      const [ada, bob] = [await server.player(), await server.player()];
      for (const [answer, settings] of [
        ["decline", { rated: true, time: CLOCK }],
        ["join", {}],
      ]) {
        const held = relay.holdNext(answer);
        const game = await challenge(ada, id, settings);
        const release = await held;
        await ada.ask({ type: "cancel", game }, "over");
        release();
        await server.metricReaches("inarow_seeks", 1);
      }

      const held = relay.holdNext("cancel");
      const answer = answerTo(ada, id);
      const release = await held;
      const state = await meet(bob, { rated: true });
      release();
      assert.equal((await answer).type, "declined");
      assert.match((await playOut(bob, state)).reason, /line|full/);
    });

    it("answers what waited for it, takes nothing back, and follows a take-back made in its name", async (t) => {
      const server = await startServer(t);
      const relay = await holdingRelay(t, server);
      startBot(t, command, { url: relay.url, size: 6, k: 5 });
      const id = await seekerId(server);
      const human = await server.player();
      async function whileCutOff(action) {
        relay.open = false;
        relay.cut();
        const result = await action();
        relay.open = true;
        return result;
      }
      const game = await whileCutOff(() => challenge(human, id, { size: 6, k: 5 }));
      await human.next({ game, status: "playing" });
      const askBack = () => human.ask({ type: "offer", game, what: "takeback" }, "offered");
      const declined = () => human.next({ type: "declined", what: "takeback" });
      const anyFree = ({ row }) => [row === 5 ? 4 : 5, 5];
      const first = await moveAndAwaitReply(human, game, 0, 0);
      await askBack();
      await declined();
      const second = await moveAndAwaitReply(human, game, ...anyFree(first));
      await whileCutOff(askBack);
      await declined();

      // Its author may be watching, as the same player.
      const { token } = relay.requests.findLast(({ type }) => type === "hello");
      const author = await server.player({ token, variants: true });
      const taken = [[0, 0], anyFree(first), [first.row, first.col], [second.row, second.col]].map(String);
      const [row, col] = [0, 1, 2, 3].map((col) => [3, col]).find((cell) => !taken.includes(`${cell}`));
      const third = await moveAndAwaitReply(human, game, row, col);
      const held = relay.holdNext("decline");
      await askBack();
      await held;
      author.send({ type: "offer", game, what: "takeback" });
      await human.next({ type: "state", takebacks: 1 });
      // The same ply again, with the bot's last decision now illegal.
      assert.equal((await moveAndAwaitReply(human, game, third.row, third.col)).ply, 6);
    });
  });
}

topic("other bots", () => {
  it("an engine takes a challenge from a given position, and leaves a withdrawn offer unanswered", async (t) => {
    const server = await startServer(t);
    const relay = await startRelay(t, server);
    const bot = startBridge(t, server, "", { url: relay.url, games: 1, "engine-timeout": 600 });
    const id = await seekerId(server);
    const human = await server.player();
    await assertDeclines(human, id, CONNECT4);

    // While the engine is stopped, the bot can give no thought to an offer.
    const enginePid = Number((await eventually("the engine", () => bot.told("PID")[0])).slice(4));
    process.kill(enginePid, "SIGSTOP");
    const state = await assertAccepts(human, id, {
      ...gomoku,
      moves: [
        [7, 7],
        [7, 8],
      ],
    });
    await human.ask({ type: "offer", game: state.game, what: "draw" }, "offered");
    await human.ask({ type: "withdraw", game: state.game, what: "draw" }, "withdrawn");
    await assertDeclines(human, id, gomoku);
    process.kill(enginePid, "SIGCONT");

    assert.equal((await playOut(human, state, harmless)).result, "o");
    await bot.exits();
    assert.ok(!relay.requests.some(({ what }) => what === "draw"));
  });

  it("a released bot plays on past a challenge, a rename and a request to take back", async (t) => {
    const server = await startServer(t);
    const released = [commands.python[0], join(root, "tests/match/released_bot.py")];
    const bot = startBot(t, released, { url: server.wsUrl, size: 4, games: 1 });
    const id = await seekerId(server);
    const [ada, bob] = [await server.player(), await server.player()];
    await bob.ask({ type: "cancel", game: await challenge(bob, id) }, "over");
    await challenge(bob, id, CONNECT4);
    const state = await meet(ada, { size: 4 });
    const { game } = state;
    let turns = 0;
    const over = await playOut(ada, state, (free) => {
      if (++turns === 2) {
        ada.send({ type: "rename", name: "Ada" });
        for (const type of ["offer", "withdraw"]) ada.send({ type, game, what: "takeback" });
      }
      return free[0];
    });
    assert.match(over.reason, /line|full/);
    assert.ok(ada.received.some(({ type }) => type === "withdrawn"));
    assert.equal((await bot.exits()).stderr, "");
  });
});
