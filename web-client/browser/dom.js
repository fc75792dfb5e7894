// Finding, making and updating elements. Nobody's text is ever parsed as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child the empty ones are left out */

/**
 * Parses a template literal, which can have no `${}` in it.
 * @param {TemplateStringsArray} markup
 * @returns {() => Node} makes a fresh copy
 */
export function html([markup]) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return () => document.importNode(template.content, true);
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type] such as HTMLInputElement
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no such element: #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @param {Element} target
 * @param {Attributes} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, `${value}`);
}

/**
 * @template {Element} T
 * @param {T} made
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function complete(made, attributes, children) {
  setAttributes(made, attributes);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return complete(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svgElement(tag, attributes = {}, ...children) {
  return complete(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Gives `parent` these children by changing only what differs, so that focus and clicks survive.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function updateChildren(parent, children) {
  for (const [index, child] of children.entries()) {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(child);
    else if (old.cloneNode().isEqualNode(child.cloneNode())) updateChildren(old, [...child.childNodes]);
    else old.replaceWith(child);
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * Leaves the same text alone, or a screen reader would read it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = byId(id);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {Record<string, unknown>} conditions by id: an element is shown if its condition is truthy */
export function setVisible(conditions) {
  for (const [id, condition] of Object.entries(conditions)) byId(id).hidden = !condition;
}

/** @param {Record<string, () => void>} actions by id */
export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}
