// What the browser keeps for the pages. Names start with the server's path, as several may share an origin.

const prefix = `${new URL(".", location.href).pathname} `;

/** @type {(storage: Storage, name: string) => any} */
export const load = (storage, name) => JSON.parse(storage.getItem(prefix + name) ?? "null") ?? undefined;

/** With no value, it removes the name. @type {(storage: Storage, name: string, value?: unknown) => void} */
export function store(storage, name, value) {
  storage.removeItem(prefix + name);
  try {
    if (value !== undefined) storage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // With the storage full, the page works on, and only a reload loses the value.
  }
}

/** Lists the stored names that start with a text. @type {(storage: Storage, start: string) => string[]} */
export const namesIn = (storage, start) =>
  Object.keys(storage).filter((name) => name.startsWith(prefix + start)).map((name) => name.slice(prefix.length));

/** Forgets all that was kept here, for when the browser changes hands. */
export function forgetAll() {
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of namesIn(storage, "")) store(storage, name);
  }
}
