// Describes what a page should show, and changes only what differs. Text is only ever set as text.

const svgTags = new Set(["svg", "path", "circle", "g", "line", "polyline", "rect", "text"]);
/** @type {WeakMap<Node, {id: string, view: View | string}>} */
const painted = new WeakMap();

/**
 * Describes an element. The tag may end in classes: "button.primary".
 * Among the attributes, `key` tells siblings apart, `on…` are handlers, `style` holds CSS properties, and `value`,
 * `checked` and `selected` are set only when they change, so what was typed stays. With a function as `read`, it
 * also stays while it reads as the new `value` does: "1." as "1".
 * An element that is never given children may be filled by someone else.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {View}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Makes the parent show the content. A View that is already shown costs nothing.
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
  /** @type {Map<string, View | string>} */
  const wanted = new Map();
  gather(content, "", wanted);
  /** @type {Map<string, Node>} */
  const kept = new Map();
  // Walking the siblings is much quicker than asking for childNodes.
  for (let node = parent.firstChild; node;) {
    const following = node.nextSibling;
    const id = painted.get(node)?.id ?? "";
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
    node = following;
  }
  let next = parent.firstChild;
  for (const [id, view] of wanted) {
    const node = kept.get(id) ?? create(view);
    const before = painted.get(node)?.view;
    if (view !== before) {
      if (typeof view === "string") node.nodeValue = view;
      else update(/** @type {HTMLElement} */ (node), view, /** @type {View | undefined} */ (before));
      painted.set(node, { id, view });
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(content: Content, place: string, into: Map<string, View | string>) => void} */
function gather(content, place, into) {
  if (Array.isArray(content)) content.forEach((item, i) => gather(item, `${place}.${i}`, into));
  else if (typeof content === "string") into.set(`${place}#`, content);
  else if (content) into.set(`${content.attributes.key ?? place} ${content.tag}`, content);
}

/** @param {View | string} view */
function create(view) {
  if (typeof view === "string") return new Text();
  const [name, ...classes] = view.tag.split(".");
  const element = svgTags.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** @type {(element: HTMLElement, view: View, before?: View) => void} */
function update(element, { attributes, children }, before) {
  const old = before?.attributes ?? {};
  if (children.length || before?.children.length) patch(element, children);
  for (const name in { ...old, ...attributes }) {
    const value = attributes[name];
    if (value === old[name] || name === "key" || name === "read") continue;
    if (name === "value" && attributes.read && readAlike(attributes.read, element, value)) continue;
    if (name === "style") restyle(element, value ?? {}, old.style ?? {});
    else if (/^on|^(value|checked|selected)$/.test(name)) assign(element, name, value);
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/** @type {(read: (text: string) => unknown, box: any, text: string) => boolean} */
const readAlike = (read, box, text) => read(box.value) === read(text);

/** @type {(element: any, name: string, value: unknown) => void} */
function assign(element, name, value) {
  if (element[name] !== value) element[name] = value ?? null;
}

/** @type {(element: HTMLElement, style: Record<string, any>, old: Record<string, any>) => void} */
function restyle(element, style, old) {
  for (const name in { ...old, ...style }) {
    if (style[name] !== old[name]) element.style.setProperty(name, style[name] ?? null);
  }
}

/**
 * Makes a function that describes a thing again only if its state has changed, which spares patch the work too.
 * The state is compared as JSON.
 * @returns {(thing: object, state: unknown[], describe: () => View) => View}
 */
export function viewCache() {
  /** @type {WeakMap<object, {state: string, view: View}>} */
  const cache = new WeakMap();
  return (thing, state, describe) => {
    const text = JSON.stringify(state);
    const cached = cache.get(thing);
    if (cached?.state === text) return cached.view;
    const view = describe();
    cache.set(thing, { state: text, view });
    return view;
  };
}

/** Says whether an element is laid out: neither it nor one above it is hidden. @param {Element | null} [element] */
export const isShown = (element) => Boolean(element?.getClientRects().length);

/**
 * Finds an element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export const $ = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));
