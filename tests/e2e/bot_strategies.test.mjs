// The example bots as students use them: downloaded alone, with a choose_move in a file of its own.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { commands, meet, playOut, startBot } from "../bots/programs.mjs";
import { languages, setUpStudent } from "../bots/students.mjs";
import { launch, root, startServer, tempFolder } from "./support/server.mjs";
import { inTime } from "./support/waiting.mjs";

const played = /^(line|full)$/;

const cases = {
  python: {
    // What choose_move does, the cause of the resignation, and what the student is told.
    faults: [
      ["1 / 0", "crash", /my_bot\.py", line 5, in choose_move.*ZeroDivisionError/s],
      ["sys.exit(3)", "crash", /SystemExit: 3/],
      ["os._exit(3)", "crash", /process that runs your code has ended/],
      ["return 7, 7", "illegal_move", /returned \(7, 7\), which is not a legal move/],
      ["return", "illegal_move", /returned None, which is not a \(row, col\)/],
    ],
    hangs: ["while True: pass", "sum(range(10**18))"],
    announce: 'print("thinking")\n        ',
    unloadable: [
      ["x = 1\ndef choose_move(:\n", /my_bot\.py", line 2.*SyntaxError/s],
      ["import no_such_module\n", /line 1.*No module named 'no_such_module'/s],
      ["def chose_move(): pass\n", /no function called choose_move/],
      ["import asyncio\nasyncio.run(main())\n", /whole bot/],
    ],
    releasedChooseMove: `
def choose_move(board: list[list[str]], side: str, game: dict[str, Any]) -> tuple[int, int]:
    print("released", game["size"], game["k"], game["rule"], game["clock"], game["you"] == side)
    return random.choice([(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if not mark])
`,
    starterChooseMove: /^def choose_move.*?\n\n\n/ms,
    neighbours: {
      "other.py": "from helper import last\ndef choose_move(board, side, game):\n    return last(game)\n",
      "helper.py": 'def last(game):\n    game["moves"].clear()\n    return game["legal_moves"].pop()\n',
    },
    unitTest: { file: "test_my_bot.py", fence: "python", args: ["-m", "unittest"] },
  },
  javascript: {
    faults: [
      ["board[9][9]", "crash", /TypeError.*choose_move \(.*my_bot\.mjs:5/s],
      ["process.exit(3)", "crash", /thread that runs your code has ended/],
      ['await new Promise(() => setTimeout(() => { throw new Error("late"); }))', "crash", /Error: late/],
      ["return [7, 7]", "illegal_move", /returned \[ 7, 7 \], which is not a legal move/],
      ["return", "illegal_move", /returned undefined, which is not a \[row, col\]/],
    ],
    hangs: ["for (;;);", "await new Promise(() => {})"],
    announce: 'console.log("thinking");',
    unloadable: [
      ["let x;\nfunction choose_move( {{\n", /my_bot\.mjs:2.*SyntaxError/s],
      ['import "no-such-module";\n', /Cannot find package 'no-such-module'/],
      ["function choose_move() {}\n", /export \{ choose_move \}/],
      ["const Socket = globalThis.WebSocket ?? null;\n", /whole bot/],
    ],
    releasedChooseMove: `
function choose_move(board, side, game) {
  console.log("released", game.size, game.k, game.rule, game.clock, game.you === side);
  const free = board.flatMap((marks, row) => marks.flatMap((mark, col) => (mark ? [] : [[row, col]])));
  return free[Math.floor(Math.random() * free.length)];
}
`,
    starterChooseMove: /^function choose_move.*?^}/ms,
    neighbours: {
      "other.mjs":
        'import { last } from "./helper.mjs";\nexport const choose_move = (b, s, game) => last(game);',
      "helper.mjs": "export const last = (game) => game.moves.splice(0) && game.legal_moves.pop();",
    },
    unitTest: { file: "my_bot.test.mjs", fence: "js", args: ["my_bot.test.mjs"] },
  },
};

/** The blocks of code in docs/bots.md that are in this language. */
function codeInDocs(fence) {
  const guide = readFileSync(join(root, "docs/bots.md"), "utf8");
  return [...guide.matchAll(new RegExp(`^\`\`\`${fence}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}

for (const [title, language] of Object.entries(languages)) {
  const { strategy, releasedClient, failsOnce } = language;
  const given = cases[title];

  /** A server, a person on it, and a student's folder with these files. */
  async function setUp(t, files) {
    const server = await startServer(t);
    const { cwd, command } = await setUpStudent(server, language, files);
    const start = (flags) => startBot(t, command, { url: server.wsUrl, ...flags }, { cwd });
    return { server, human: await server.player(), cwd, start };
  }

  /** Plays until the bot has begun to think about its first move. */
  async function setThinking(human, bot) {
    const { game, you } = await meet(human);
    if (you === "x") human.send({ type: "move", game, row: 0, col: 0 });
    await bot.prints(/^thinking$/m);
    return game;
  }

  describe(`a student's ${title}`, { concurrency: 3 }, () => {
    test("gets a starter once, into which a released choose_move can be pasted", async (t) => {
      const { human, cwd, start } = await setUp(t, { [releasedClient]: "my work" });
      const first = start({ games: 1 });
      assert.match((await playOut(human, await meet(human))).reason, played);
      assert.match((await first.exits()).stdout, /^Wrote my_bot\..*\nbot\.\w+ is not used/);

      const starter = readFileSync(join(cwd, strategy), "utf8");
      const edited = starter.replace(given.starterChooseMove, given.releasedChooseMove);
      const asNotepadSaves = `\ufeff${edited.replaceAll("\n", "\r\n")}`;
      writeFileSync(join(cwd, strategy), asNotepadSaves);
      const second = start({ games: 1 });
      assert.match((await playOut(human, await meet(human))).reason, played);
      assert.match((await second.exits()).stdout, /^Playing as.*^released 3 3 freestyle (None|null) true/ims);
      assert.equal(readFileSync(join(cwd, strategy), "utf8"), asNotepadSaves);
      assert.equal(readFileSync(join(cwd, releasedClient), "utf8"), "my work");
    });

    test("--strategy may import its neighbours, change its arguments and lack choose_side", async (t) => {
      const { server, human, cwd } = await setUp(t, given.neighbours);
      const elsewhere = tempFolder();
      const settings = { size: 5, k: 4 };
      const file = join(cwd, Object.keys(given.neighbours)[0]);
      const flags = { url: server.wsUrl, strategy: file, ...settings, "opening-rule": "swap2", games: 1 };
      const bot = startBot(t, commands[title], flags, { cwd: elsewhere });
      const state = await meet(human, { ...settings, opening_rule: "swap2" });
      assert.match((await playOut(human, state, undefined, "more")).reason, played);
      assert.equal((await bot.exits()).stderr, "");
      assert.ok(!existsSync(join(elsewhere, strategy)));
    });

    for (const [fault, cause, told] of given.faults) {
      test(`\`${fault}\` costs one game`, async (t) => {
        const { human, start } = await setUp(t, { [strategy]: failsOnce(fault) });
        const bot = start({ games: 2 });
        const { reason, detail } = await playOut(human, await meet(human));
        assert.deepEqual([reason, detail], ["resign", cause]);
        assert.match((await playOut(human, await meet(human))).reason, played);
        assert.match((await bot.exits()).stderr, told);
      });
    }

    for (const hang of given.hangs) {
      test(`\`${hang}\` is stopped when its game ends`, async (t) => {
        const { human, start } = await setUp(t, { [strategy]: failsOnce(given.announce + hang) });
        const bot = start({ games: 2 });
        const game = await setThinking(human, bot);
        await human.ask({ type: "resign", game }, "over");
        assert.match((await playOut(human, await meet(human))).reason, played);
        assert.match((await bot.exits()).stderr, new RegExp(`had not returned when game ${game} ended`));
      });
    }

    // `exited` waits for every process that holds the bot's output open.
    for (const signal of ["SIGINT", "SIGKILL"]) {
      test(`an endless loop ends with the bot, on ${signal}`, async (t) => {
        const { human, start } = await setUp(t, { [strategy]: failsOnce(given.announce + given.hangs[0]) });
        const bot = start();
        await setThinking(human, bot);
        bot.child.kill(signal);
        assert.equal((await bot.exits(signal === "SIGINT" ? 0 : null)).stderr, "");
      });
    }

    test("a file that can't be loaded is explained, before connecting", async (t) => {
      const { cwd, start } = await setUp(t);
      const utf16 = [Buffer.from(`\ufeff${failsOnce("0")}`, "utf16le"), /Save it as UTF-8/];
      for (const [text, told] of [...given.unloadable, utf16]) {
        writeFileSync(join(cwd, strategy), text);
        const { stdout, stderr } = await start().exits(1);
        assert.match(stderr, /^Cannot load my_bot/);
        assert.match(stderr, told);
        assert.equal(stdout, "");
      }
      const { stderr } = await start({ strategy: "absent" }).exits(1);
      assert.equal(stderr, "Cannot load absent. There is no such file.\n");
    });

    test("the guide's unit test passes with the guide's bot, and fails with a worse one", async (t) => {
      const { file, fence, args } = given.unitTest;
      const code = codeInDocs(fence);
      const { cwd } = await setUp(t, { [file]: code.find((block) => block.includes("position(")) });
      const statusWith = async (text) => {
        writeFileSync(join(cwd, strategy), text);
        return (await inTime(launch(language.interpreter, args, { cwd }).exited, "the unit test")).code;
      };
      assert.equal(await statusWith(code.find((block) => !block.includes("position("))), 0);
      assert.equal(await statusWith(failsOnce("0")), 1);
    });
  });
}
