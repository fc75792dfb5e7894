// Text that the browser keeps. A browser may forbid that, and then every key reads as "".

/** @param {"localStorage" | "sessionStorage"} area */
function createStorage(area) {
  // Servers under different paths of one site keep apart.
  const prefix = `inarow${new URL(".", location.href).pathname}`;
  return {
    /** @param {string} key */
    read(key) {
      try {
        return window[area].getItem(prefix + key) ?? "";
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
        window[area].setItem(prefix + key, value);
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
