// Remembers that this browser asked for its player's erasure, in case the answer never comes.
import { browserStorage, tabStorage } from "../browser/storage.js";
import { identity } from "../net/identity.js";

const KEY = "erasing";

const storage = () => (identity.isGuest ? tabStorage : browserStorage);

/** @param {boolean} isAsked */
export const noteErasureAsked = (isAsked) => storage().write(KEY, isAsked ? identity.token : "");

export const wasErasureAsked = () => identity.token !== "" && storage().read(KEY) === identity.token;
