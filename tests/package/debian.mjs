// A minimal Debian of the host's release, booted by systemd-nspawn with no network but its own loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "../e2e/support/server.mjs";
import { eventually, inTime } from "../e2e/support/waiting.mjs";

const env = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", DEBIAN_FRONTEND: "noninteractive", LC_ALL: "C" };

export class Debian {
  #root = join(tempFolder(), "debian");
  #nspawn = ["--quiet", "--register=no", "--keep-unit", "--link-journal=no", "--directory", this.#root];
  #container;
  #init;

  /** `packages` maps names to .deb files, which go in /srv. What they depend on is downloaded, not installed. */
  constructor(packages) {
    const [, release] = /^VERSION_CODENAME=(\w+)/m.exec(readFileSync("/etc/os-release", "utf8"));
    const tools = "--include=systemd,systemd-sysv,dbus,sudo,curl";
    execFileSync("debootstrap", ["--variant=minbase", tools, release, this.#root], {
      env: { ...process.env, ...env },
    });
    mkdirSync(join(this.#root, "srv"), { recursive: true });
    for (const [name, file] of Object.entries(packages)) {
      copyFileSync(file, join(this.#root, "srv", name));
      const download = ["apt-get", "install", "--yes", "--download-only", `/srv/${name}`];
      execFileSync("systemd-nspawn", [...this.#nspawn, "--pipe", ...download], { stdio: "pipe" });
    }
  }

  async boot() {
    const flags = ["--boot", "--private-network", "--console=passive"];
    this.#container = launch("systemd-nspawn", [...this.#nspawn, ...flags]);
    const { pid } = this.#container.child;
    await eventually("systemd to boot", async () => {
      assert.ok(this.#container.running, this.#container.stderr);
      this.#init = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim();
      // Until it has become systemd, that child may still see the host's files.
      const name = await launch("cat", [`/proc/${this.#init}/comm`]).exited;
      if (!this.#init || name.stdout !== "systemd\n") return false;
      return /running|degraded/.test((await this.attempt("systemctl is-system-running")).stdout);
    });
  }

  halt() {
    this.#container.child.kill("SIGTERM");
    return inTime(this.#container.exited, "systemd to halt");
  }

  /** Runs a script as root, up to its first failure, and gives {code, stdout, stderr}. */
  attempt(script) {
    const words = ["--target", this.#init, "--all", "bash", "-e", "-c", script];
    return inTime(launch("nsenter", words, { env }).exited, script, 300_000);
  }

  /** What a script that must succeed prints. */
  async run(script) {
    const { code, stdout, stderr } = await this.attempt(script);
    assert.equal(code, 0, `${script}\n${stdout}${stderr}`);
    return stdout.trim();
  }
}
