// The .deb under a real systemd, used as docs/hosting.md says. The tests share one machine, and run in order.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { root } from "../e2e/support/server.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { Debian } from "./debian.mjs";

const { INAROW_DEB, INAROW_EARLIER_DEB } = process.env;
const debian = new Debian({
  "inarow.deb": INAROW_DEB,
  ...(INAROW_EARLIER_DEB && { "earlier.deb": INAROW_EARLIER_DEB }),
});

const page = readFileSync(join(root, "docs/hosting.md"), "utf8");
const commandsUnder = (heading) => /```sh\n(.*?)```/s.exec(page.slice(page.indexOf(`# ${heading}\n`)))[1];

const install = (name = "inarow.deb") => debian.run(`apt install --yes /srv/${name}`);
const purge = () => debian.run("dpkg --purge inarow");
const forgetGames = () => debian.run("rm -rf /var/lib/inarow /var/lib/private/inarow*");
const property = (name) => debian.run(`systemctl show --value --property ${name} inarow`);
const state = async () => `${await property("UnitFileState")} ${await property("ActiveState")}`;

const curl = (path) => `curl --silent --fail http://127.0.0.1:8080${path}`;
const serving = () =>
  eventually("the service", async () => (await debian.attempt(curl("/healthz"))).code === 0);

async function games() {
  await serving();
  return JSON.parse(await debian.run(curl("/api/games"))).games.map(({ game }) => game);
}

/** The two bots keep their tokens, which must go on working. Gives the ids of all games so far. */
async function playGame() {
  const before = await games();
  const tokens = async () => (await debian.attempt("cat /srv/Ada /srv/Bo")).stdout;
  const kept = await tokens();
  const bot = (name) =>
    `inarow bot --url ws://127.0.0.1:8080/ws --level easy --games 1 --name ${name} --token-file /srv/${name}`;
  await debian.run(`${bot("Ada")} & ${bot("Bo")}; wait $!`);
  const played = await games();
  assert.deepEqual(played.slice(1), before);
  assert.equal(played.length, before.length + 1);
  if (kept) assert.equal(await tokens(), kept);
  return played;
}

async function startAfresh() {
  await purge();
  await forgetGames();
  await debian.run("rm -f /srv/Ada /srv/Bo");
}

describe("the service", () => {
  before(() => debian.boot());
  after(() => debian.halt());

  it("starts when installed, unprivileged, and serves the page and a game", async () => {
    await install();
    assert.equal(await state(), "enabled active");
    await playGame();
    assert.match(await debian.run(curl("/")), /<!doctype html>/i);
    assert.notEqual(await debian.run(`stat --format %u /proc/${await property("MainPID")}`), "0");
    assert.equal(await debian.run("systemd-analyze verify --man=no inarow.service 2>&1"), "");
    assert.match(await property("After"), /network-online\.target/);
  });

  it("is backed up, and restored whatever became of the old file", async () => {
    const saved = await games();
    await debian.run(commandsUnder("Backups"));
    await debian.run(`mv /var/backups/inarow-*.db ${/\/var\/backups\/\S+/.exec(commandsUnder("Restoring"))}`);
    const crash = "systemctl kill --signal KILL inarow; systemctl stop inarow";
    for (const mishap of [
      () => {},
      () => debian.run(`${crash}; echo overwritten >/var/lib/inarow/inarow.db`),
      () => debian.run(`${crash}; mv /var/lib/inarow/inarow.db /srv/aside.db`),
      () => debian.run(crash).then(forgetGames),
      () =>
        purge()
          .then(forgetGames)
          .then(() => install()),
    ]) {
      await mishap();
      // As in a terminal, a command that fails does not stop the next.
      await debian.run(`rm -rf /var/lib/private/inarow-before-*; set +e\n${commandsUnder("Restoring")}`);
      assert.deepEqual(await games(), saved);
      await playGame();
    }
  });

  it("takes its admin token from a file that other users can't read, and erases a player", async () => {
    const setting = "INAROW_ADMIN_TOKEN=a-token-for-this-test";
    await debian.run(`echo ${setting} >>/etc/default/inarow; systemctl restart inarow`);
    assert.match((await debian.attempt("sudo -u nobody cat /etc/default/inarow")).stderr, /denied/);
    await serving();
    await debian.run(`${setting} inarow admin --url http://127.0.0.1:8080 erase Ada`);
    assert.doesNotMatch(await debian.run(curl("/api/games")), /"Ada"/);
  });

  it("goes on trying while its address is missing, and stops at a setting that it refuses", async () => {
    await debian.run("echo INAROW_HOST=192.0.2.1 >/etc/default/inarow; systemctl restart inarow");
    await eventually(
      "more tries than systemd allows by default",
      async () => (await property("NRestarts")) > 6,
    );
    await debian.run("echo >/etc/default/inarow");
    await serving();
    await debian.run("echo INAROW_PORT=http >/etc/default/inarow; systemctl restart inarow");
    await eventually("it to stop", async () => (await state()) === "enabled failed");
    await debian.run("echo >/etc/default/inarow; systemctl restart inarow");
  });

  it("stops when removed, comes back with its games, and leaves only those after a purge", async () => {
    const saved = await games();
    await debian.run("apt remove --yes inarow");
    assert.equal(await property("ActiveState"), "inactive");
    await install();
    assert.deepEqual(await games(), saved);
    await purge();
    const left = await debian.run("find /etc /usr /var/lib -name '*inarow*' -prune -print | sort");
    assert.match(left, /^\/var\/lib\/inarow(\n\/var\/lib\/private\/inarow\S*)+$/);
  });

  it("is not started against policy-rc.d, or when masked", async () => {
    await debian.run("printf '#!/bin/sh\\nexit 101\\n' | install /dev/stdin /usr/sbin/policy-rc.d");
    await install();
    assert.equal(await state(), "enabled inactive");
    await debian.run("rm /usr/sbin/policy-rc.d");
    await purge();
    await debian.run("systemctl mask inarow");
    await install();
    await debian.run("apt reinstall --yes /srv/inarow.deb");
    assert.equal(await state(), "masked inactive");
    await purge();
    await debian.run("systemctl unmask inarow");
  });

  it("upgrades an earlier package, with its games and its state", { skip: !INAROW_EARLIER_DEB }, async () => {
    for (const [choice, expected] of [
      ["true", "enabled active"],
      ["systemctl disable inarow", "disabled active"],
      ["systemctl disable --now inarow", "disabled inactive"],
      ["systemctl mask --now inarow", "masked inactive"],
    ]) {
      await startAfresh();
      await install("earlier.deb");
      const saved = await playGame();
      await debian.run(`echo INAROW_GRACE=90 >/etc/default/inarow; ${choice}`);
      await install();
      assert.equal(await state(), expected);
      assert.equal(await debian.run("cat /etc/default/inarow"), "INAROW_GRACE=90");
      await debian.run("systemctl unmask inarow; systemctl start inarow");
      assert.deepEqual(await games(), saved);
      await debian.run(`cmp /usr/bin/inarow /proc/${await property("MainPID")}/exe; inarow describe bash`);
      await playGame();
    }
  });
});
