import assert from "node:assert/strict";
import { it, topic } from "../e2e/support/topic.mjs";
import { contents } from "./contents.mjs";
import { Machine } from "./machine.mjs";
import { debian12, debian13, ubuntu2204, ubuntu2404, ubuntu2404MainOnly, without } from "./systems.mjs";

const BOOST = "Boost 1.81 or later, with Boost.URL";

const boostPackages = (version) => [`libboost${version}-dev`, `libboost-url${version}-dev`];
const boostIn = ({ installed }) => installed.filter((name) => name.startsWith("libboost"));

async function install(machine, job = "run") {
  const result = await machine.dev("install", job);
  assert.equal(result.code, 0, result.stderr);
  return result;
}

async function refusal(machine, ...args) {
  const result = await machine.dev(...args);
  assert.equal(result.code, 1, result.stderr);
  assert.deepEqual([...result.installed, ...result.downloaded], []);
  return result;
}

topic("on a system that is new enough, ./dev", () => {
  for (const [name, system, boost] of [
    ["Debian 12", debian12, "1.81"],
    ["Debian 13", debian13, "1.83"],
    ["Ubuntu 24.04", ubuntu2404, "1.83"],
  ]) {
    it(`installs what each job needs on ${name}, once`, async () => {
      const machine = new Machine(system);
      const first = await install(machine);
      assert.deepEqual(boostIn(first), boostPackages(boost));
      assert.ok(!first.installed.includes("nodejs"));
      assert.ok((await install(machine, "test")).installed.includes("nodejs"));
      assert.deepEqual((await install(machine, "package")).installed, ["dpkg-dev", "file"]);
      assert.deepEqual((await install(machine, "fuzz")).installed, [
        "clang-19",
        "llvm-19",
        "libclang-rt-19-dev",
      ]);
      assert.ok((await install(machine, "lint")).installed.includes("clang-format-19"));
      assert.equal((await install(machine, "test")).stderr, "");
    });
  }

  it("unpacks msgpack-cxx, whose package would bring Boost 1.74 back, and needs no root for it", async () => {
    const machine = new Machine(debian12, { user: "unprivileged" });
    machine.has(without(debian12, "libmsgpack-cxx-dev", "libboost-dev", "libboost1.74-dev").offers);
    machine.write({ lists: "" });
    const { installed, downloaded } = await install(machine);
    assert.deepEqual({ installed, downloaded }, { installed: [], downloaded: ["libmsgpack-cxx-dev"] });
  });

  it("takes Chromium from apt on Debian, and from Playwright where apt has only the snap", async () => {
    const debian = await install(new Machine(debian13), "test");
    assert.ok(debian.installed.includes("chromium-headless-shell"));
    assert.deepEqual(debian.playwright, []);
    const ubuntu = await install(new Machine(ubuntu2404), "test");
    assert.doesNotMatch(ubuntu.installed.join(), /chromium/);
    assert.deepEqual(ubuntu.playwright, ["install --with-deps --no-shell chromium"]);
  });

  it("installs Firefox and WebKit only for the tests that name them, and wants no snap", async () => {
    const debian = new Machine(debian12);
    await install(debian, "test");
    const { installed } = await debian.dev("test", "other-browsers");
    assert.deepEqual(installed, ["firefox-esr", "webkit2gtk-driver", "xvfb"]);
    const { listed } = await refusal(new Machine(ubuntu2404), "test", "other-browsers");
    assert.deepEqual(listed, ["Firefox, not as a snap"]);
  });

  it("installs no service to run the server, and turns off those that it installs for the tests", async () => {
    const services = ["haproxy", "nats-server", "nginx", "postgresql"];
    const machine = new Machine(debian12);
    const { installed } = await install(machine);
    assert.ok(installed.includes("libpq-dev") && installed.includes("libnats-dev"));
    assert.ok(!services.some((name) => installed.includes(name)));
    assert.deepEqual((await install(machine, "test")).turnedOff, services);
  });

  it("leaves on a service that was on before it was upgraded", async () => {
    const machine = new Machine(debian12).has({ haproxy: "2.2.9" });
    machine.write({ "services/haproxy": "" });
    const { installed, turnedOff } = await install(machine, "test");
    assert.ok(installed.includes("haproxy"));
    assert.deepEqual(turnedOff, ["nats-server", "nginx", "postgresql"]);
  });

  it("uses sudo when it isn't root", async () => {
    const result = await install(new Machine(debian13, { user: "sudoer" }));
    assert.deepEqual(boostIn(result), boostPackages("1.83"));
  });

  it("replaces what is too old, and leaves the rest alone", async () => {
    const old = {
      "g++": "11.4.0",
      cmake: "3.9.6",
      "libboost1.74-dev": "1.74.0",
      "libcli11-dev": "1.9.1",
      "libfmt-dev": "8.1.1",
      "libspdlog-dev": "1.9.2",
      "nlohmann-json3-dev": "3.10.5",
      "libssl-dev": "1.1.1",
      "libsqlite3-dev": "3.36.0",
      nodejs: "18.9.0",
      "python3-websockets": "9.1",
    };
    const machine = new Machine(debian12).has(debian12.offers).has({ ...old, "libmsgpack-cxx-dev": "4.1.3" });
    const expected = Object.keys(old).flatMap((name) =>
      name.includes("boost") ? boostPackages("1.81") : name,
    );
    assert.deepEqual((await install(machine, "test")).installed.sort(), expected.sort());
  });

  it("adds Boost.URL to the Boost that is installed, rather than replace that", async () => {
    const machine = new Machine(debian13).has({ "g++": "14.2.0", "libboost1.88-dev": "1.88.0" });
    assert.deepEqual(boostIn(await install(machine)), boostPackages("1.88"));
  });

  it("prefers the system's default Boost to an older one", async () => {
    const system = { ...debian13, offers: { ...debian13.offers, "libboost-dev": "1.88.0.1" } };
    assert.deepEqual(boostIn(await install(new Machine(system))), boostPackages("1.88"));
  });
});

topic("./dev lists what it lacks and stops", () => {
  it("on Ubuntu 22.04, whose packages are too old", async () => {
    const { listed, stderr } = await refusal(new Machine(ubuntu2204), "run");
    assert.deepEqual(listed, [
      "GCC 12 or later, for C++",
      "CMake 3.25 or later",
      "fmt 9 or later",
      "msgpack-cxx 4 or later",
      "nlohmann_json 3.11 or later",
      "spdlog 1.10 or later",
    ]);
    assert.doesNotMatch(stderr, /universe/);
  });

  it("where no Boost is new enough", async () => {
    const machine = new Machine(without(debian12, ...boostPackages("1.81")));
    assert.deepEqual((await refusal(machine, "run")).listed, [BOOST]);
  });

  it("where Ubuntu's universe is off, and says how to turn it on", async () => {
    const { listed, stderr } = await refusal(new Machine(ubuntu2404MainOnly), "run");
    assert.deepEqual(listed, ["Ninja", "CLI11 2.1 or later", "SQLiteCpp"]);
    assert.match(stderr, /sudo add-apt-repository universe/);
  });

  for (const command of ["run", "cluster", "test", "lint", "fuzz", "package"]) {
    it(`for ${command} where there is no apt, naming no Debian package`, async () => {
      const { listed, stderr } = await refusal(new Machine(null), command);
      assert.ok(listed.includes(BOOST), stderr);
      assert.doesNotMatch(stderr, /-dev\b/);
    });
  }

  it("without root or sudo, and gives the command for one who has them", async () => {
    const machine = new Machine(debian13, { user: "unprivileged" });
    machine.has(without(debian13, "cmake").offers).write({ lists: "" });
    const { listed, stderr } = await refusal(machine, "run");
    assert.deepEqual(listed, ["CMake 3.25 or later"]);
    assert.match(stderr, /As root: apt-get install cmake$/m);
  });

  it("when an old copy hides the one that it installed", async () => {
    const machine = new Machine(debian13);
    machine.write({ "usr/local/bin/cmake": contents("cmake", "3.22.1")["usr/bin/cmake"] });
    const { code, listed } = await machine.dev("run");
    assert.deepEqual({ code, listed }, { code: 1, listed: ["CMake 3.25 or later"] });
  });
});
