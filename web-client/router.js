// Shows the view for the address after the "#", loading its code and styles the first time.
import { element } from "./browser/dom.js";
import { resetPage, showLoading } from "./ui/page.js";

/**
 * @typedef {object} Route
 * @property {string} path such as "/g/:id"
 * @property {() => View | Promise<View>} load
 * @property {string[]} [styles] those that index.html does not link. They stay, so they must style nothing else
 */

/** A quick load shows no notice. */
const LOADING_NOTICE_DELAY_MS = 500;

/** @type {Map<string, Promise<unknown>>} by address */
const stylesheets = new Map();
/** @type {Map<Route, View>} */
const loadedViews = new Map();

/**
 * The parameters of the current address, if it fits `path`. Missing ones are "", and further parts are ignored.
 * A "?" begins a part too.
 * @param {string} path
 */
export function matchAddress(path) {
  const parts = location.hash.replace(/\/?\?/, "/?").split("/").slice(1);
  /** @type {Record<string, string>} */
  const params = {};
  for (const [index, expected] of path.split("/").slice(1).entries()) {
    const part = parts[index] ?? "";
    if (expected.startsWith(":")) params[expected.slice(1)] = part;
    else if (part !== expected) return undefined;
  }
  return params;
}

/** @param {string} href */
export function loadStylesheet(href) {
  if (!stylesheets.has(href)) {
    const link = element("link", { rel: "stylesheet", href });
    const loading = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        link.remove();
        stylesheets.delete(href);
        reject(new Error(`${href} could not be loaded`));
      };
    });
    stylesheets.set(href, loading);
    document.head.append(link);
  }
  return stylesheets.get(href);
}

/**
 * Fetches what a route needs, without showing it.
 * @param {Route} route
 * @returns {Promise<View | undefined>} undefined if any of it could not be had
 */
export async function loadView(route) {
  try {
    const [view] = await Promise.all([route.load(), ...(route.styles ?? []).map(loadStylesheet)]);
    loadedViews.set(route, view);
    return view;
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}

/**
 * @param {object} options
 * @param {Route[]} options.routes the first that fits is taken
 * @param {View} options.notFound
 * @param {View} options.loadFailed
 */
export function startRouter({ routes, notFound, loadFailed }) {
  let visit = new AbortController();

  /** Ends the current view, or the wait for one. */
  function beginVisit() {
    visit.abort();
    visit = new AbortController();
    return visit.signal;
  }

  function showNotFound() {
    notFound.open({ params: {}, signal: beginVisit(), notFound: showNotFound });
  }

  async function showAddress() {
    const signal = beginVisit();
    resetPage();
    const route = routes.find(({ path }) => matchAddress(path));
    if (!route) return showNotFound();
    const params = matchAddress(route.path) ?? {};

    const notice = setTimeout(() => signal.aborted || showLoading(), LOADING_NOTICE_DELAY_MS);
    const view = loadedViews.get(route) ?? (await loadView(route)) ?? loadFailed;
    clearTimeout(notice);
    // The visitor may have gone elsewhere meanwhile.
    if (!signal.aborted) view.open({ params, signal, notFound: showNotFound });
  }

  addEventListener("hashchange", showAddress);
  showAddress();
}
