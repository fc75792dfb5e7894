import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inarow, root, tempFolder } from "./support/server.mjs";
import { it as test } from "./support/topic.mjs";

const judge = (input, ...flags) => inarow(["judge", ...flags, "-"], { input });
const verdict = async (...args) => (await judge(...args)).stdout;

test("gives each of the four verdicts", async () => {
  assert.equal(await verdict("[[0,0],[2,0],[1,1],[2,1],[2,2]]"), "A\n");
  assert.equal(await verdict("[[0,0],[1,1],[0,1],[0,2],[1,0],[2,0]]"), "B\n");
  assert.equal(await verdict("[[0,0],[1,1],[2,0],[1,0],[1,2],[2,1],[0,1],[0,2],[2,2]]"), "Draw\n");
  assert.deepEqual(await judge("0,0\n1,1\n"), { code: 0, signal: null, stdout: "Pending\n", stderr: "" });
});

test("flags override what a record says", async () => {
  const moves = JSON.parse("[[0,0],[2,0],[0,1],[2,1],[0,3],[4,4],[0,2]]");
  const overline = JSON.stringify({ size: 5, k: 3, rule: "exact", moves });
  assert.equal(await verdict(overline), "Pending\n");
  assert.equal(await verdict(overline, "--rule", "freestyle"), "A\n");
  assert.equal(await verdict(overline, "--k", 4), "A\n");
  assert.match((await judge(overline, "--size", 4)).stderr, /move 6 is illegal: off the board/);
  assert.equal(await verdict(JSON.stringify(moves), "--size", 5), "Pending\n");
});

test("takes a game by its name, or by its rules", async () => {
  assert.equal(await verdict("4455667", "--game", "connect4"), "A\n");
  assert.equal(await verdict("4455667", "--game", "connect4", "--k", 5), "Pending\n");
  assert.equal(await verdict("1 1 2 2 3", "--rows", 3, "--cols", 4, "--gravity"), "A\n");
  assert.match((await judge("4455667")).stderr, /give --game connect4/);
  const doubleThree = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
  assert.equal(await verdict(doubleThree, "--game", "swap2"), "Pending\n");
  assert.equal(await verdict(doubleThree, "--rule", "renju"), "B\n");
});

test("keeps a record's gravity unless a flag says otherwise", async () => {
  const floating = JSON.stringify({ rows: 6, cols: 7, k: 4, gravity: true, moves: [[0, 0]] });
  assert.match((await judge(floating)).stderr, /line 1: move 1 is illegal: under gravity .* lands on row 5/);
  assert.equal(await verdict(floating, "--no-gravity"), "Pending\n");
});

test("judges the first game of an SGF collection, and says so", async () => {
  const { code, stdout, stderr } = await judge("(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca])(;B[hh])");
  assert.deepEqual([code, stdout], [0, "A\n"]);
  assert.match(stderr, /of its 2 games, only the first/);
});

test("names each fault by file, line and cause, and goes on to the next file", async () => {
  const cwd = tempFolder();
  const files = {
    "taken.csv": "row,col\n0,0\n1,1\n0,0\n",
    "off.psq": "Piskvorky 15x15, 11:11, 0\n16,1,0\n",
    "late.json": "[[0,0],[2,0],[1,1],[2,1],[2,2],\n[0,1]]",
    "small.psq": "Piskvorky 3x3, 2:2, 0\n",
    "good.txt": "1 1\n",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { code, stdout, stderr } = await inarow(["judge", "absent", ".", ...Object.keys(files)], { cwd });
  assert.equal(code, 1);
  assert.equal(stdout, "good.txt: Pending\n");
  assert.deepEqual(stderr.trimEnd().split("\n"), [
    "absent: cannot be read: No such file or directory",
    ".: cannot be read: Is a directory",
    "taken.csv: line 4: move 3 is illegal: the cell was already taken by move 1",
    "off.psq: line 2: move 1 is illegal: off the board, whose rows and columns run from 1 to 15",
    "late.json: line 2: move 6 is illegal: the game was already over",
    "small.psq: 5 in a row doesn't fit a 3x3 board; give --size or --k",
  ]);
});

test("judges a file in any usual encoding, and says to save one as UTF-8 if it can't be read", async () => {
  const text = "Müller gegen Jörg\r\n0,0\r\n2,0\r\n1,1\r\n2,1\r\n2,2\r\n";
  for (const encoding of ["utf8", "latin1", "utf16le"]) {
    assert.equal(await verdict(Buffer.from(text, encoding)), "A\n", encoding);
  }
  assert.equal(await verdict(Buffer.from(`\uFEFF${text}`, "utf16le").swap16()), "A\n");
  const { code, stdout, stderr } = await judge(Buffer.from("0\u00A00\n1\u00A01\n", "latin1"));
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /read as .*save the file as UTF-8/);
});

test("wrong usage exits with 2", async () => {
  const alone = ["", "--size 0 -", "--rule caro -", "--game chess -", "--rows 6 -"];
  const atOdds = ["--size 3 --k 4 -", "--rule renju --k 4 -", "--game connect4 --opening-rule swap2 -"];
  for (const flags of [...alone, ...atOdds]) {
    assert.equal((await inarow(["judge", ...flags.split(" ").filter(Boolean)])).code, 2, flags);
  }
});

test("stops reading at the size limit", async () => {
  for (const answer of [await inarow(["judge", "/dev/zero"]), await judge("0,0\n".repeat(5_000_000))]) {
    assert.equal(answer.code, 1);
    assert.match(answer.stderr, /larger than 16 MiB/);
  }
});

const records = resolve(root, process.env.INAROW_RECORDS ?? "../shared/records");
const skip = !existsSync(join(records, "expected.tsv")) && "set INAROW_RECORDS to a folder with expected.tsv";

test("agrees with the expected verdicts on tournament records", { skip }, async () => {
  const lines = readFileSync(join(records, "expected.tsv"), "utf8").trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split("\t"));
  const answers = new Map();
  for (const rule of ["freestyle", "exact"]) {
    const files = rows.filter((row) => row[2] === rule).map(([file]) => file);
    const { stdout, stderr } = await inarow(["judge", "--rule", rule, ...files], { cwd: records });
    for (const [, file, answer] of stdout.matchAll(/^(.+): (\w+)$/gm)) answers.set(file, answer);
    for (const [, file, move] of stderr.matchAll(/^(.+): line \d+: move (\d+) is illegal/gm)) {
      answers.set(file, move);
    }
  }
  assert.equal(rows.length, 241);
  assert.deepEqual(answers, new Map(rows.map((row) => [row[0], row[5] === "-" ? row[4] : row[5]])));
});
