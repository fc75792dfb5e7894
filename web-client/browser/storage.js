// Text that the browser keeps. A browser may forbid that, and then every key reads as "".

/** Servers under different paths of one site keep apart. */
export const STORAGE_PREFIX = `inarow${new URL(".", location.href).pathname}`;

/** @param {"localStorage" | "sessionStorage"} area */
function createStorage(area) {
  return {
    /** @param {string} key */
    read(key) {
      try {
        return window[area].getItem(STORAGE_PREFIX + key) ?? "";
      } catch {
        return "";
      }
    },
    /**
     * @param {string} key
     * @param {string} value "" forgets
     */
    write(key, value) {
      try {
        window[area].setItem(STORAGE_PREFIX + key, value);
      } catch {
        // The page lives on what it has in memory.
      }
    },
  };
}

/** Shared by all tabs, and kept between visits. */
export const browserStorage = createStorage("localStorage");
/** This tab's alone. */
export const tabStorage = createStorage("sessionStorage");
