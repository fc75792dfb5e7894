// The .deb's files and scripts. dpkg installs it into an empty folder, where no service can start.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { inarow, tempFolder } from "../e2e/support/server.mjs";

const deb = process.env.INAROW_DEB;
const env = {
  ...process.env,
  PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
  LC_ALL: "C.UTF-8",
  MANWIDTH: "200",
};
const run = (command, ...args) => execFileSync(command, args, { env, encoding: "utf8", stdio: "pipe" });

const UNIT = "/usr/lib/systemd/system/inarow.service";
const ENABLING_LINK = "etc/systemd/system/multi-user.target.wants/inarow.service";
const SETTINGS = "etc/default/inarow";

class Tree {
  root = tempFolder();

  /** The path of a file in the tree, whose folder is made. */
  path(file) {
    mkdirSync(dirname(join(this.root, file)), { recursive: true });
    return join(this.root, file);
  }

  dpkg(...args) {
    const place = [`--root=${this.root}`, `--log=${this.path("var/lib/dpkg/log")}`];
    run("dpkg", ...place, "--force-script-chrootless,depends,not-root", ...args);
    return this;
  }

  get isEnabled() {
    return Boolean(lstatSync(this.path(ENABLING_LINK), { throwIfNoEntry: false }));
  }

  get settings() {
    const file = this.path(SETTINGS);
    return { text: readFileSync(file, "utf8"), mode: statSync(file).mode & 0o777 };
  }
}

/** Like the first packages, this one tells deb-systemd-helper nothing. */
function earlierPackage() {
  const source = new Tree();
  const control =
    "Package: inarow\nVersion: 0.0.1\nArchitecture: all\nMaintainer: Test\nDescription: Earlier\n";
  writeFileSync(source.path("DEBIAN/control"), control);
  const file = join(tempFolder(), "earlier.deb");
  run("dpkg-deb", "--build", "--nocheck", source.root, file);
  return file;
}

describe("the package", () => {
  it("has no error from lintian", () => {
    assert.doesNotMatch(run("lintian", "--fail-on", "none", deb), /^E: /m);
  });

  it("keeps the owner's choices until a purge, which leaves only the games", () => {
    const tree = new Tree().dpkg("--install", deb);
    assert.deepEqual([tree.isEnabled, tree.settings.mode], [true, 0o600]);
    writeFileSync(tree.path("var/lib/private/inarow/inarow.db"), "");
    writeFileSync(tree.path(SETTINGS), "INAROW_PORT=9000\n");
    assert.ok(tree.dpkg("--remove", "inarow").dpkg("--install", deb).isEnabled);
    rmSync(tree.path(ENABLING_LINK));
    assert.ok(!tree.dpkg("--install", deb).isEnabled);
    assert.equal(tree.settings.text, "INAROW_PORT=9000\n");

    tree.dpkg("--purge", "inarow");
    const left = readdirSync(tree.root, { recursive: true }).filter((path) => path.includes("inarow"));
    assert.deepEqual(left, ["var/lib/private/inarow", "var/lib/private/inarow/inarow.db"]);
  });

  for (const wasEnabled of [true, false]) {
    it(`keeps an earlier package's unit ${wasEnabled ? "enabled" : "disabled"}, and hides its settings`, () => {
      const tree = new Tree().dpkg("--install", earlierPackage());
      if (wasEnabled) symlinkSync(UNIT, tree.path(ENABLING_LINK));
      writeFileSync(tree.path(SETTINGS), "INAROW_PORT=9000\n", { mode: 0o644 });
      assert.equal(tree.dpkg("--install", deb).isEnabled, wasEnabled);
      assert.deepEqual([tree.settings.text, tree.settings.mode & 0o007], ["INAROW_PORT=9000\n", 0]);
      assert.ok(!tree.dpkg("--purge", "inarow").isEnabled);
      assert.ok(!existsSync(tree.path(SETTINGS)));
    });
  }
});

/** Each command that --help leads to, with the flags and subcommands that its own help lists. */
async function commandsInHelp(words = []) {
  const [options, listed = ""] = (await inarow([...words, "--help"])).stdout.split(/^subcommands:$/im);
  const flags = [...options.matchAll(/^ +(?:-\w, *)?(--[\w-]+)/gm)].map(([, flag]) => flag);
  const subcommands = [...listed.matchAll(/^ {2}([a-z-]+) {2}/gm)].map(([, name]) => name);
  const below = await Promise.all(subcommands.map((name) => commandsInHelp([...words, name])));
  return [{ words, flags, subcommands }, ...below.flat()];
}

describe("what the program writes about itself", () => {
  const files = tempFolder();
  run("dpkg-deb", "--extract", deb, files);

  function complete(...words) {
    const script = `source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      _inarow inarow "\${COMP_WORDS[-1]}"; echo "\${COMPREPLY[*]}"`;
    const completion = join(files, "usr/share/bash-completion/completions/inarow");
    return run("bash", "-c", script, completion, "inarow", ...words).match(/\S+/g) ?? [];
  }

  it("has every command and flag of --help, in the man page and in bash", async () => {
    const page = run("man", "--local-file", join(files, "usr/share/man/man1/inarow.1.gz"));
    const sections = page.split(/^ {3}(?=inarow )/m);
    const commands = await commandsInHelp();
    assert.ok(commands.some(({ words, flags }) => words[0] === "serve" && flags.includes("--port")));
    assert.equal(sections.length, commands.length);
    for (const [index, { words, flags, subcommands }] of commands.entries()) {
      assert.deepEqual(complete(...words, ""), subcommands);
      const offered = complete(...words, "--");
      for (const flag of flags) assert.ok(offered.includes(flag), `${words} ${flag}`);
      if (words.length === 0) continue;
      assert.ok(sections[index].startsWith(`inarow ${words.join(" ")} `), sections[index]);
      for (const flag of flags) assert.ok(flag === "--help" || sections[index].includes(flag), flag);
    }
  });

  it("completes a flag after other flags and their values", () => {
    assert.deepEqual(complete("serve", "--db", "backup", "--po"), ["--port"]);
  });
});
