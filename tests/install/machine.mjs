// A bare machine in a folder, with a scripted apt, on which the real ./dev runs. Nothing reaches the real apt.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launch, root, tempFolder } from "../e2e/support/server.mjs";
import { contents, realProgram, script } from "./contents.mjs";

const BASE_PROGRAMS =
  "bash cat cp cut dirname env getconf grep ls mkdir paste readlink rm sed sort tail true";

// As on a new machine, there are no package lists until they are updated.
const APT_CACHE = `[ -e "$MACHINE/lists" ] || exit 0
case $1-$# in
  policy-1) echo " release $(cat "$MACHINE/sources")" ;;
  policy-2) [ ! -e "$MACHINE/offers/$2" ] || printf '%s:\\n  Candidate: %s\\n' "$2" "$(cat "$MACHINE/offers/$2")" ;;
  pkgnames-2) ls "$MACHINE/offers" | grep "^$2" ;;
  *) exit 100 ;;
esac`;

const APT_GET = `verb=$1; shift
[ "$verb" = download ] || [ "$(id -u)" = 0 ] || { echo "E: are you root?" >&2; exit 100; }
[ "$verb" != update ] || : >"$MACHINE/lists"
for name; do
  case $name in -*) continue ;; esac
  [ -d "$MACHINE/archive/$name" ] || { echo "E: Unable to locate package $name" >&2; exit 100; }
  echo "$verb $name" >>"$MACHINE/log"
  if [ "$verb" = install ]; then cp -R "$MACHINE/archive/$name/." "$MACHINE"; else echo "$name" >"$name"_1.deb; fi
done`;

const SYSTEMCTL = `case $* in
  "--quiet is-"*) test -e "$MACHINE/services/$3" ;;
  *) echo "systemctl $*" >>"$MACHINE/log" ;;
esac`;

export class Machine {
  folder = tempFolder();

  /** `system` is from systems.mjs, or null for one without apt. `user` is "root", "sudoer" or "unprivileged". */
  constructor(system, { user = "root" } = {}) {
    this.write({
      log: "",
      "usr/bin/id": script(`echo \${SUDO_TO:-${user === "root" ? 0 : 1000}}`),
      "usr/bin/systemctl": script(SYSTEMCTL),
    });
    for (const name of BASE_PROGRAMS.split(" "))
      symlinkSync(realProgram(name), join(this.folder, "usr/bin", name));
    for (const path of ["dev", "scripts"])
      cpSync(join(root, path), join(this.folder, "inarow", path), { recursive: true });
    if (user === "sudoer") this.write({ "usr/bin/sudo": script('SUDO_TO=0 exec env "$@"') });
    if (system) this.#addApt(system);
  }

  #addApt({ sources, offers }) {
    this.write({
      sources,
      "usr/bin/apt-cache": script(APT_CACHE),
      "usr/bin/apt-get": script(APT_GET),
      "usr/bin/dpkg-deb": script('cp -R "$MACHINE/archive/$(cat "$2")/." "$3"'),
    });
    for (const [name, version] of Object.entries(offers)) {
      this.write({ [`offers/${name}`]: version });
      if (version !== "(none)") this.write(contents(name, version), `archive/${name}`);
    }
  }

  write(files, under = ".") {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.folder, under, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: 0o755 });
    }
  }

  /** Puts packages there beforehand: {cmake: "3.22.1"}. */
  has(versions) {
    for (const [name, version] of Object.entries(versions)) this.write(contents(name, version));
    return this;
  }

  /** Runs ./dev. Gives its exit code, its messages, the things that it listed and what it asked apt for. */
  async dev(...args) {
    this.write({ log: "" });
    const bin = join(this.folder, "usr/bin");
    const env = {
      MACHINE: this.folder,
      INAROW_TEST_ROOT: this.folder,
      PATH: `${this.folder}/usr/local/bin:${bin}`,
      PYTHON: join(bin, "python3"),
      CHROMIUM: "",
      FIREFOX: "",
      CPATH: "",
      CPLUS_INCLUDE_PATH: "",
      CXX: "",
    };
    const { code, stderr } = await launch(join(this.folder, "inarow/dev"), args, { env }).exited;
    const log = readFileSync(join(this.folder, "log"), "utf8");
    const after = (start, text) =>
      text
        .split("\n")
        .filter((line) => line.startsWith(start))
        .map((line) => line.slice(start.length));
    return {
      code,
      stderr,
      listed: after("  ", stderr),
      installed: after("install ", log),
      downloaded: after("download ", log),
      turnedOff: after("systemctl disable --now ", log),
      playwright: after("playwright-core ", log),
    };
  }
}
