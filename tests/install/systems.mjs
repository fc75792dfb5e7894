// What apt offers on each system, as the version that it would install of each package.

/** The packages that ./dev asks no least version of. */
const ANY_VERSION = `ca-certificates ccache clang-19 clang-format-19 clang-tidy-19 doctest-dev dpkg-dev file flake8
  git libbenchmark-dev libclang-rt-19-dev libicu-dev liblemon-dev libnats-dev libpq-dev libqrcodegencpp-dev
  librapidcheck-dev libsqlitecpp-dev liburing-dev libutf8proc-dev llvm-19 mypy nats-server nginx ninja-build npm
  openssl pkg-config postgresql procps prometheus-cpp-dev shellcheck sqlite3 util-linux webkit2gtk-driver xvfb`;
const anyVersion = Object.fromEntries(ANY_VERSION.split(/\s+/).map((name) => [name, "1.0-1"]));

const boost = (version) => ({
  [`libboost${version}-dev`]: `${version}.0-1`,
  [`libboost-url${version}-dev`]: `${version}.0-1`,
});

export const without = (system, ...names) => ({
  ...system,
  offers: Object.fromEntries(Object.entries(system.offers).filter(([name]) => !names.includes(name))),
});

export const debian12 = {
  sources: "o=Debian,a=oldstable,c=main",
  offers: {
    ...anyVersion,
    ...boost("1.81"),
    "libboost-dev": "1.74.0.3",
    "libboost1.74-dev": "1.74.0+ds1-21",
    "g++": "4:12.2.0-3",
    "chromium-headless-shell": "156.0.8078.159-1~deb12u1",
    cmake: "3.25.1-1",
    "firefox-esr": "153.9.0esr-1~deb12u1",
    haproxy: "2.6.12-1+deb12u4",
    "libcli11-dev": "2.1.2+ds-1",
    "libfmt-dev": "9.1.0+ds1-2",
    "libmsgpack-cxx-dev": "4.1.3-1",
    "libspdlog-dev": "1:1.10.0+ds-0.4",
    "libsqlite3-dev": "3.40.1-2",
    "libssl-dev": "3.0.16-1~deb12u1",
    "nlohmann-json3-dev": "3.11.2-2",
    nodejs: "18.20.4+dfsg-1~deb12u3",
    "python3-websockets": "10.4-1",
  },
};

export const debian13 = {
  sources: "o=Debian,a=stable,c=main",
  offers: {
    ...anyVersion,
    ...boost("1.88"),
    ...boost("1.83"),
    "libboost-dev": "1.83.0.2+b2",
    "libboost-url-dev": "1.83.0.2+b2",
    "g++": "4:14.2.0-1",
    "chromium-headless-shell": "156.0.8078.79-1~deb13u1",
    cmake: "3.31.6-2",
    haproxy: "3.0.11-1",
    "libcli11-dev": "2.4.1+ds-2",
    "libfmt-dev": "10.1.1+ds1-4",
    "libmsgpack-cxx-dev": "7.0.0-1+b1",
    "libspdlog-dev": "1:1.15.2+ds-2",
    "libsqlite3-dev": "3.46.1-7",
    "libssl-dev": "3.5.1-1",
    "nlohmann-json3-dev": "3.11.3-2.1",
    nodejs: "20.19.2+dfsg-1+deb13u3",
    "python3-websockets": "15.0.1-1",
  },
};

const UBUNTU_MAIN = "o=Ubuntu,c=main";
const UBUNTU_UNIVERSE = `${UBUNTU_MAIN}\n release o=Ubuntu,c=universe`;

export const ubuntu2204 = {
  sources: UBUNTU_UNIVERSE,
  offers: {
    ...anyVersion,
    ...boost("1.81"),
    "libboost-dev": "1.74.0.3ubuntu7",
    "g++": "4:11.2.0-1ubuntu1",
    "chromium-browser": "1:85.0.4183.83-0ubuntu2",
    cmake: "3.22.1-1ubuntu1",
    haproxy: "2.4.24-0ubuntu0",
    "libcli11-dev": "2.1.2+ds-1",
    "libfmt-dev": "8.1.1+ds1-2",
    "libspdlog-dev": "1:1.9.2+ds-0.2",
    "libsqlite3-dev": "3.37.2-2",
    "libssl-dev": "3.0.2-0ubuntu1",
    "nlohmann-json3-dev": "3.10.5-2",
    nodejs: "12.22.9~dfsg-1ubuntu3",
    "python3-websockets": "9.1-1",
  },
};

export const ubuntu2404 = {
  sources: UBUNTU_UNIVERSE,
  offers: {
    ...anyVersion,
    ...boost("1.83"),
    "libboost-dev": "1.83.0.1ubuntu2",
    "g++": "4:13.2.0-7ubuntu1",
    chromium: "(none)",
    "chromium-browser": "2:1snap1-0ubuntu2",
    cmake: "3.28.3-1build7",
    haproxy: "2.8.5-1ubuntu3",
    "libcli11-dev": "2.4.1+ds-1",
    "libfmt-dev": "9.1.0+ds1-2",
    "libmsgpack-cxx-dev": "6.1.0-1build1",
    "libspdlog-dev": "1:1.12.0+ds-2build1",
    "libsqlite3-dev": "3.45.1-1ubuntu2",
    "libssl-dev": "3.0.13-0ubuntu3",
    "nlohmann-json3-dev": "3.11.3-1",
    nodejs: "18.19.1+dfsg-6ubuntu5",
    "python3-websockets": "10.4-1",
  },
};

export const ubuntu2404MainOnly = {
  ...without(ubuntu2404, "ninja-build", "libcli11-dev", "libsqlitecpp-dev"),
  sources: UBUNTU_MAIN,
};
