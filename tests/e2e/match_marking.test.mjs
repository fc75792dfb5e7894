// `inarow match` on a folder of submissions, many of them broken.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  firstFree,
  folderOf,
  gamesIn,
  lastFree,
  refusalOf,
  releasedBot,
  resultsOf,
  runMatch,
  strategy,
} from "../match/matches.mjs";
import { ADMIN_TOKEN } from "./support/owner.mjs";
import { root, tempFolder } from "./support/server.mjs";
import { it as test } from "./support/topic.mjs";

const NO_FAULTS = { time: 0, crash: 0, hang: 0, illegal_move: 0 };
const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

test("one command marks ten submissions at Connect Four, and every row says why", async () => {
  const folder = folderOf({
    "ada.py": firstFree,
    "bo.mjs": "export const choose_move = (board, side, game) => game.legal_moves.at(-1);\n",
    "cy/my_bot.py": `import helper\n${strategy('return helper.pick(game, int(open("index.txt").read()))')}`,
    "cy/helper.py":
      'def pick(game, index):\n    return game["legal_moves"][index % len(game["legal_moves"])]\n',
    "cy/index.txt": "3",
    "di.py": readFileSync(join(root, "bots/examples/bot.py"), "utf8"),
    "syntax.py": "def choose_move(board, side, game)\n    pass\n",
    "exception.py": strategy("return 1 / 0"),
    "endless.py": strategy("while True:", "    __import__('time').sleep(1)"),
    "illegal.py": strategy("return (0, 9)"),
    "hog.py": strategy("kept = b'x' * 400_000_000", "__import__('time').sleep(600)"),
    "old.py": releasedBot,
    "marks.txt": "no program",
  });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  const [out, before] = [tempFolder(), readdirSync(folder).concat(listing(join(folder, "cy")))];
  const flags = { game: "connect4", out, concurrency: 14, memory: 250, "first-move-time": 6 };
  const { rows, stderr, ...totals } = await resultsOf([`folder:${folder}`], flags, { cwd: folder });

  assert.equal(totals.standings.length, 10);
  assert.equal(totals.games_played, 90);
  assert.match(stderr, /"marks.txt" is no script/);
  assert.deepEqual(readdirSync(folder).concat(listing(join(folder, "cy"))), before);

  assert.match(rows.syntax.why, /^never started: SyntaxError: .* \(syntax.py, line 1\)$/);
  assert.match(rows.old.why, /^never started: it cannot play this variant. This is played with gravity/);
  for (const row of [rows.syntax, rows.old]) {
    assert.deepEqual([row.points, row.wins, row.forfeit_losses, row.elo], [0, 0, row.losses, null]);
    assert.equal(row.last_error.message, row.why);
  }

  // Each of these fails at its first move: in all its games against the sound four, and as x against the rest.
  const faults = {
    exception: ["crash", "by a crash: ZeroDivisionError: division by zero (exception.py, line 2)"],
    endless: ["hang", "by hanging: it made no first move within 6 s, and was killed"],
    illegal: ["illegal_move", "by an illegal move: choose_move returned (0, 9), which is not a legal move"],
    hog: ["crash", "by a crash: it passed the memory limit of 250 MiB, and was killed"],
  };
  for (const [name, [cause, why]] of Object.entries(faults)) {
    const row = rows[name];
    assert.equal(row.why, `lost 11 ${why}`);
    assert.deepEqual(row.lost_by, { ...NO_FAULTS, [cause]: 11 });
    assert.deepEqual([row.wins, row.fault_wins, row.forfeit_wins, row.losses], [7, 3, 4, 11]);
  }
  for (const row of [rows.ada, rows.bo, rows.cy, rows.di]) {
    assert.deepEqual([row.why, row.lost_by, row.fault_wins, row.forfeit_wins], [null, NO_FAULTS, 8, 4]);
    assert.equal(row.wins + row.draws + row.losses, 18);
  }

  const games = gamesIn(out);
  for (const row of totals.standings) {
    assert.equal(games.filter((game) => game.players[game.result]?.id === row.player.id).length, row.wins);
  }
  const csv = readFileSync(join(out, "standings.csv"), "utf8").trimEnd().split("\r\n");
  assert.match(csv[0], /,"why"$/);
  assert.ok(csv.some((line) => line.includes('"hog"') && line.endsWith(`,"${rows.hog.why}"`)));
  assert.deepEqual(JSON.parse(readFileSync(join(out, "standings.json"), "utf8")), totals);
  assert.match(readFileSync(join(out, "output/exception.log"), "utf8"), /Traceback/);
});

test("the table has a row for each kind of submission, whatever its name", async () => {
  const folder = folderOf({
    "-Zoë van der Berg, submitted late on Friday.py": firstFree,
    "twin.py": lastFree,
    "twin/wrapper/main.py": firstFree,
    "empty/notes.txt": "",
    "misnamed.py": "def my_move():\n    pass\n",
    quitter: '#!/bin/sh\necho "out of \x1b[31mcheese"\nexit 3\n',
  });
  const { stdout } = await runMatch([`folder:${folder}`], { concurrency: 2 });
  assert.match(
    stdout,
    /^Rank +Name +Points +Won +\(on board\) +Drawn +Lost +Elo \(95%\) +Lost off the board$/m,
  );
  assert.match(stdout, /^ +\d {2}-Zoë van der Berg, submitted la… +\d+\.\d .*\)$/m);
  assert.match(stdout, /^ +\d {2}twin\.py +\d+\.\d .*\)$/m);
  assert.match(stdout, /^ +\d {2}twin +\d+\.\d .*\)$/m);
  assert.match(stdout, /empty +0\.0 .* never started: its folder has no \.py/);
  assert.match(stdout, /misnamed +0\.0 .* never started: It has no function called choose_move/);
  assert.match(stdout, /quitter +0\.0 .* it exited with code 3; its last line was: out of �\[31mcheese/);
  assert.match(stdout, /^Forfeits by entrants that could not start: 24\./m);
});

test("an entrant's output is kept within bounds, under a name that is no path", async () => {
  const cwd = folderOf({ "loud.py": strategy("print('la' * 400_000)", 'return game["legal_moves"][0]') });
  await runMatch(["../up=bot:loud.py", "level:easy"], { out: "out", games: 4 }, { cwd });
  const logs = readdirSync(join(cwd, "out/output")).sort();
  assert.deepEqual(logs, ["%2E.%2Fup.log", "%2E.%2Fup.log.old", "easy.log"]);
  for (const log of logs) assert.ok(statSync(join(cwd, "out/output", log)).size <= 2 ** 20);
  assert.match(readFileSync(join(cwd, "out/output/easy.log"), "utf8"), /^Total: /m);
});

test("an entrant gets the environment without the admin token", async () => {
  const nosy = strategy("print(dict(__import__('os').environ))", 'return game["legal_moves"][0]');
  const [cwd, env] = [folderOf({ "nosy.py": nosy }), { INAROW_ADMIN_TOKEN: ADMIN_TOKEN, COURSE: "cs-101" }];
  await runMatch(["bot:nosy.py", "level:easy"], { out: "out", games: 2 }, { cwd, env });
  const log = readFileSync(join(cwd, "out/output/nosy.log"), "utf8");
  assert.deepEqual([log.includes("cs-101"), log.includes(ADMIN_TOKEN)], [true, false]);
});

test("a submission named after a module of Python's breaks no other", async () => {
  const folder = folderOf({ "random.py": firstFree, "old.py": releasedBot });
  const { rows } = await resultsOf(["folder:~/"], {}, { env: { HOME: folder } });
  assert.deepEqual([rows.random.why, rows.old.why], [null, null]);
});

test("an interpreter that can run no bot is not blamed on the submissions", async () => {
  const folder = folderOf({ "a.py": firstFree, "b.py": lastFree });
  const said = await refusalOf(1, [`folder:${folder}`], { python: "no-such-python" });
  assert.match(said, /no-such-python cannot run the bots: cannot start no-such-python.* --python/);
});
