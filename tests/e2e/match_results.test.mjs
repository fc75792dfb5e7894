// The openings, statistics and saved results of `inarow match`.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  firstFree,
  folderOf,
  gamesIn,
  lastFree,
  refusalOf,
  resultsOf,
  runMatch,
  startMatch,
  strategy,
} from "../match/matches.mjs";
import { tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const LEVELS = ["level:medium", "level:easy"];
const PLODDERS = ["bot:first.py", "bot:last.py"];
const plodders = () => folderOf({ "first.py": firstFree, "last.py": lastFree });

/** For each opening played, who had the first seat in its games. */
function openersIn(out) {
  const openers = {};
  for (const game of gamesIn(out)) {
    const opening = JSON.stringify(game.moves.slice(0, game.opening));
    const opener = Object.values(game.players).find(({ id }) => id === (game.opener ?? game.players.x.id));
    openers[opening] = [...(openers[opening] ?? []), opener.name].sort();
  }
  return openers;
}

topic("openings", () => {
  it("come from a file in either notation, and each is played with both colours", async () => {
    const cwd = folderOf({ "openings.txt": "h8i9j8\r\n\r\n0,0, 1,1, -2,0, 3,-1\r\n" });
    await runMatch(LEVELS, { game: "gomoku", openings: "openings.txt", out: "out", concurrency: 3 }, { cwd });
    assert.deepEqual(openersIn(join(cwd, "out")), {
      "[[7,7],[6,8],[7,9]]": ["easy", "medium"],
      "[[7,7],[8,8],[7,5],[6,10]]": ["easy", "medium"],
    });
  });

  for (const game of ["connect4", "swap2", "renju"]) {
    it(`are made for ${game}`, async () => {
      const out = tempFolder();
      const { rows } = await resultsOf(LEVELS, { game, games: 6, out, concurrency: 2 });
      assert.deepEqual(Object.values(openersIn(out)), Array(3).fill(["easy", "medium"]));
      assert.deepEqual([rows.easy.why, rows.medium.why], [null, null]);
    });
  }
});

topic("statistics", () => {
  it("count a repeated game once, and say so", async () => {
    const cwd = plodders();
    const few = await resultsOf(PLODDERS, { openings: "none", games: 2 }, { cwd });
    const many = await resultsOf(PLODDERS, { openings: "none", games: 20, concurrency: 2 }, { cwd });
    assert.deepEqual([many.games_played, many.distinct_games, many.sprt], [20, 2, null]);
    assert.deepEqual([many.elo, many.elo_low, many.elo_high], [few.elo, few.elo_low, few.elo_high]);
    assert.match(many.stderr, /Repeats of an earlier game, move for move: 18\./);
    assert.doesNotMatch(few.stderr, /Repeats/);
  });

  for (const [verdict, entrants, sign] of [
    ["H1", LEVELS, 1],
    ["H0", [...LEVELS].reverse(), -1],
  ]) {
    it(`stop early with ${verdict}, which running the command again only repeats`, async () => {
      const flags = { size: 9, k: 5, sprt: "-50,50", games: 400, out: tempFolder(), concurrency: 2 };
      const { stderr, ...first } = await resultsOf(entrants, flags);
      assert.equal(first.sprt, verdict);
      assert.ok(first.games_played < 400 && sign * first.elo_low > 0 && sign * first.elo_high > 0, stderr);
      const again = await resultsOf(entrants, flags);
      assert.deepEqual([again.sprt, again.games_played, again.elo], [verdict, first.games_played, first.elo]);
    });
  }
});

topic("--out", () => {
  // It stops for ever in its fifth game, unless the file `go` exists.
  const gated = `import os, time\nseen = set()\n${strategy(
    'seen.add(game["game"])',
    'if len(seen) == 5 and len(game["moves"]) > 6 and not os.path.exists("go"):',
    '    open("waiting", "w").close()',
    "    time.sleep(600)",
    'return game["legal_moves"][len(game["legal_moves"]) // 2]',
  )}`;

  for (const signal of ["SIGKILL", "SIGINT"]) {
    it(`lets a match go on after ${signal} as if nothing had happened`, async () => {
      const cwd = folderOf({ "gated.py": gated, "first.py": firstFree });
      const [entrants, flags] = [["bot:gated.py", "bot:first.py"], { game: "gomoku", games: 8, out: "out" }];
      const match = startMatch(entrants, flags, { cwd });
      await match.waitFor(
        "the fifth game",
        () => existsSync(join(cwd, "waiting")) && /Watch/.test(match.stderr),
      );

      const [, page, id] = match.stderr.match(/Watch live at (http:\/\/127\.0\.0\.1:\d+)\/#\/t\/(\w+)/);
      const live = await (await fetch(`${page}/api/tournaments/${id}`)).json();
      assert.deepEqual([live.games_played, live.live.length], [4, 1]);
      assert.match(await refusalOf(1, entrants, flags, { cwd }), /out is in use by another match/);

      match.child.kill(signal);
      const { code, stderr } = await match.ends();
      if (signal === "SIGINT") assert.deepEqual([code, gamesIn(join(cwd, "out")).length], [130, 4], stderr);

      writeFileSync(join(cwd, "go"), "");
      const resumed = await resultsOf(entrants, flags, { cwd });
      assert.match(resumed.stderr, /Going on after 4 games/);
      await runMatch(entrants, { ...flags, out: "whole" }, { cwd });
      const played = (out) => gamesIn(join(cwd, out)).map((game) => [game.moves, game.result, game.reason]);
      assert.deepEqual(played("out"), played("whole"));
      assert.equal(gamesIn(join(cwd, "out"))[4].game, live.live[0]);
    });
  }

  it("refuses a different command, and changes nothing", async () => {
    const cwd = plodders();
    const contents = () =>
      readdirSync(join(cwd, "out"), { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => [name, readFileSync(join(cwd, "out", name))]);
    await runMatch(PLODDERS, { out: "out" }, { cwd });
    const before = contents();
    for (const [entrants, flags, difference] of [
      [PLODDERS, { games: 4 }, /there --games is "2", and here "4"/],
      [PLODDERS, { game: "connect4" }, /there the game is "--rows 3 /],
      [PLODDERS, { seed: 2 }, /there --openings is "made from --seed 1"/],
      [[...PLODDERS, "level:easy"], {}, /there entrant 3 is none, and here "easy=level:easy"/],
    ]) {
      assert.match(await refusalOf(1, entrants, { out: "out", ...flags }, { cwd }), difference);
    }
    assert.deepEqual(contents(), before);

    const tomorrow = new Date(Date.now() + 86_400_000);
    utimesSync(join(cwd, "last.py"), tomorrow, tomorrow);
    const { stderr } = await runMatch(PLODDERS, { out: "out", concurrency: 2 }, { cwd });
    assert.match(stderr, /^This match had finished.*\ninarow: last has changed since this match began/);
  });

  it("overwrites no file of the user's", async () => {
    const out = folderOf({ "standings.csv": "mine" });
    assert.match(await refusalOf(1, LEVELS, { out }), /standings.csv is in the way/);
    assert.deepEqual(readdirSync(out), ["standings.csv"]);
  });

  it("begins again if no game could be played", async () => {
    const cwd = folderOf({ "first.py": firstFree, "last.py": "def (" });
    assert.equal((await resultsOf(PLODDERS, { out: "out" }, { cwd })).games_forfeited, 2);
    writeFileSync(join(cwd, "last.py"), lastFree);
    const { games_forfeited, rows } = await resultsOf(PLODDERS, { out: "out" }, { cwd });
    assert.deepEqual([games_forfeited, rows.last.why], [0, null]);
  });
});

topic("a command that cannot be played", () => {
  it("is refused with the cause", async () => {
    const cwd = folderOf({ "far.txt": "h8\n\nq3o5\n" });
    for (const [code, entrants, flags, cause] of [
      [2, ["level:easy"], {}, /needs 2 to 128 entrants/],
      [2, ["level:easy", "python3"], {}, /"python3" is no entrant/],
      [2, ["level:easy", "level:best"], {}, /"best" is no level/],
      [2, ["folder:nowhere"], {}, /"nowhere" is no folder/],
      [2, LEVELS, { games: 3 }, /--games must be even/],
      [2, [...LEVELS, "level:hard"], { games: 10_000 }, /--games can be at most 6666/],
      [2, [...LEVELS, "level:hard"], { sprt: "0,5" }, /--sprt compares two entrants/],
      [2, LEVELS, { sprt: "5,0" }, /--sprt must be like/],
      [2, LEVELS, { "move-time": "nan" }, /--move-time/],
      [1, LEVELS, { openings: "missing.txt" }, /cannot read missing.txt/],
      [1, LEVELS, { game: "gomoku", openings: "far.txt" }, /far.txt: line 3: .* move 1 off the board/],
    ]) {
      assert.match(await refusalOf(code, entrants, flags, { cwd }), cause);
    }
  });
});
