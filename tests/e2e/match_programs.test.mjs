// How `inarow match` treats the programs that it runs: released bots, engines, and those that fail.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import {
  firstFree,
  folderOf,
  gamesIn,
  python,
  releasedBot,
  resultsOf,
  scriptedEngine,
  startMatch,
  strategy,
} from "../match/matches.mjs";
import { tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const editedBot = (line) => releasedBot.replace("    return random.choice(", `    ${line}\n$&`);
const against = (program, flags, name = "bot.py") =>
  resultsOf([`bot:${python} ${name}`, "level:easy"], flags, { cwd: folderOf({ [name]: program }) });

topic("a released bot", () => {
  it("plays unchanged, several games at once, and leaves no token behind", async () => {
    const cwd = folderOf({ "bot.py": releasedBot });
    const flags = { games: 12, concurrency: 3, size: 7, k: 4 };
    const { rows, games_played } = await resultsOf([`bot:${python} bot.py`, "level:easy"], flags, { cwd });
    assert.equal(games_played, 12);
    assert.deepEqual([rows.bot.why, rows.easy.why, rows.bot.forfeit_losses], [null, null, 0]);
    assert.deepEqual(readdirSync(cwd), ["bot.py"]);
  });

  it("is started again after each crash", async () => {
    const { rows } = await against(editedBot("raise KeyError('oops')"), { games: 4 });
    assert.equal(rows.bot.why, "lost 4 by a crash: KeyError: 'oops' (bot.py, line 18)");
    assert.deepEqual([rows.easy.fault_wins, rows.easy.forfeit_wins], [4, 0]);
  });

  it("loses at once by a move that the server refuses", async () => {
    const { rows } = await against(editedBot("return 7, 1"), {});
    assert.match(rows.bot.why, /^lost 2 by an illegal move: it played row 7, column 1: /);
  });

  it("is killed when its time runs out, and is fresh for the next game", async () => {
    const hangs = editedBot("if len(game['moves']) > 1: __import__('time').sleep(600)");
    const { rows } = await against(hangs, { openings: "none", "move-time": 1, "time-margin": 2 });
    assert.equal(rows.bot.why, "lost 2 on time: it made no move within 1 s, and was killed");
  });

  it("is told the time for a move without the margin", async () => {
    const check = "assert game['time'] == {'move_ms': 250} and game['clock'][side] <= 250";
    assert.equal((await against(editedBot(check), { "move-time": 0.25 })).rows.bot.why, null);
  });

  it("keeps a token that it has from another server", async () => {
    const keeping = releasedBot.replace(/^token_file = .*/m, 'token_file = Path("mine")');
    const cwd = folderOf({ "bot.py": keeping, mine: "precious" });
    await resultsOf(["bot:bot.py", "level:easy"], {}, { cwd });
    assert.equal(readFileSync(`${cwd}/mine`, "utf8"), "precious");
  });

  it("may exit after each game", async () => {
    const cwd = folderOf({ "bot.py": releasedBot });
    const entrants = [`bot:exec ${python} bot.py --games 1`, "level:easy"];
    const { rows } = await resultsOf(entrants, { games: 4 }, { cwd });
    assert.deepEqual([rows.bot.why, rows.bot.wins + rows.bot.draws + rows.bot.losses], [null, 4]);
  });
});

topic("starting", () => {
  it("is not charged to a game", async () => {
    const slow = `__import__('time').sleep(6)\n${editedBot("raise KeyError")}`;
    const { rows } = await against(slow, { "first-move-time": 5 });
    assert.deepEqual(rows.bot.lost_by, { time: 0, crash: 2, hang: 0, illegal_move: 0 });
  });

  it("may fail for every entrant, and then nobody scores", async () => {
    const results = await resultsOf(["bot:./missing", "bot:sh -c 'sleep 600'"], { "start-time": 3 });
    assert.match(results.rows.missing.why, /^never started: cannot start \.\/missing: No such file/);
    assert.equal(results.rows.sh.why, "never started: it did not connect and say hello within 3 s");
    assert.deepEqual([results.rows.missing.points, results.rows.sh.points, results.elo], [0, 0, null]);
  });

  it("withdraws a program that cannot start again", async () => {
    const once = `open('started', 'x')\n${editedBot("raise KeyError")}`;
    const { rows } = await against(once, { games: 6 });
    assert.match(rows.bot.why, /^lost 1 by a crash: .* could not be started again: FileExistsError/);
    assert.deepEqual([rows.easy.fault_wins, rows.easy.forfeit_wins], [1, 5]);
  });

  it("makes do with one copy of a program that cannot run twice", async () => {
    const { rows } = await against(`open('started', 'x')\n${releasedBot}`, { games: 6, concurrency: 2 });
    assert.deepEqual([rows.bot.why, rows.bot.forfeit_losses, rows.easy.why], [null, 0, null]);
  });
});

topic("Gomocup engines", () => {
  it("play gomoku, and their rows say how they failed", async () => {
    const habits = ["crashes", "plays-occupied", "refuses-size"];
    const entrants = [
      `sound=${scriptedEngine("lingers")}`,
      ...habits.map((h) => `${h}=${scriptedEngine(h)}`),
    ];
    const out = tempFolder();
    const { rows } = await resultsOf(entrants, { out, concurrency: 2 });
    assert.deepEqual([rows.sound.why, rows.sound.fault_wins, rows.sound.forfeit_wins], [null, 4, 2]);
    assert.match(rows.crashes.why, /^lost 3 by a crash: the engine crashed \(Killed\) after BOARD$/);
    assert.match(rows["plays-occupied"].why, /^lost 3 by an illegal move: the engine played .* occupied$/);
    assert.match(rows["refuses-size"].why, /^never started: the engine refused START 15/);
    assert.ok(gamesIn(out).every((game) => game.size === 15 && game.k === 5));
  });

  it("get a row that says so where they cannot play", async () => {
    const { rows } = await resultsOf([`engine=${scriptedEngine()}`, "level:easy"], { game: "connect4" });
    assert.equal(rows.engine.why, "never started: Gomocup engines do not play with gravity");
  });
});

topic("whatever a program starts", () => {
  // The shell exits at once, so its child belongs to no parent or session of the bot's.
  const escaping = (command) =>
    `__import__('subprocess').run(['sh', '-c', ${JSON.stringify(`${command} &`)}], start_new_session=True)`;

  for (const signal of ["SIGKILL", "SIGINT"]) {
    it(`ends with a match that gets ${signal}`, async () => {
      const cwd = folderOf({
        "a.py": strategy(escaping("sleep 987"), "while True: pass"),
        "b.py": firstFree,
      });
      const match = startMatch(["bot:a.py", "bot:b.py"], {}, { cwd });
      await match.waitFor("the bot's child", () => match.processes().includes("sleep 987 "));
      match.child.kill(signal);
      await match.ends();
      await eventually("every process to end", () => match.processes().length === 0);
      assert.deepEqual(readdirSync(cwd).sort(), ["a.py", "b.py"]);
    });
  }

  it("counts towards its memory", async () => {
    const hog = `${python} -c 'import time; kept = b"x" * 400_000_000; time.sleep(600)'`;
    const { rows } = await against(editedBot(`${escaping(hog)}; __import__('time').sleep(600)`), {
      memory: 250,
    });
    assert.equal(rows.bot.why, "lost 2 by a crash: it passed the memory limit of 250 MiB, and was killed");
  });
});
