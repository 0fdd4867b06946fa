// <fabled-sheet src="SHARE-LINK" skin="…"> shows a live, read-only sheet on any page.
// It imports nothing and declares no global, so it loads as a classic script or as a module.
{
  /** The milliseconds that a frame has to load, and then to answer. Each failure doubles them, up to the longest. */
  const [loadWait, answerWait, longestWait] = [10_000, 2000, 60_000];
  /** A browser has six connections to a host, so frames beyond these ask for their sheet every few seconds. */
  const mostStreams = 3;
  /** The attribute travels in the frame's address, which a server bounds. */
  const longestSkin = 16 * 1024;
  const tallest = 30_000;

  const english = {
    title: "Character sheet",
    loading: "Loading the sheet…",
    live: "Live · read-only",
    lost: "Reconnecting…",
    ended: "This sheet is not shared, or no longer.",
  };
  /** @type {Record<string, typeof english>} */
  const catalogues = {
    en: english,
    fr: {
      title: "Fiche de personnage",
      loading: "Chargement de la fiche…",
      live: "En direct · lecture seule",
      lost: "Reconnexion…",
      ended: "Cette fiche n’est pas, ou n’est plus, partagée.",
    },
  };
  const phrases = navigator.languages.map((tag) => catalogues[tag.split("-")[0]]).find(Boolean) ?? english;

  // The defaults weigh nothing and are layered, so any rule of the page's wins over them.
  const defaults = /* css */ `@layer fabled-sheet {
    :where(:root) {
      --fabled-skin-background: #f4eee0; --fabled-skin-text: #54483b; --fabled-skin-border: #d6ccb8;
      --fabled-skin-accent: #2f6640; --fabled-skin-warning: #a3161b;
    }
    @media (prefers-color-scheme: dark) { :where(:root) {
      --fabled-skin-background: #181a21; --fabled-skin-text: #c4bfb3; --fabled-skin-border: #3a3d47;
      --fabled-skin-accent: #7fcf98; --fabled-skin-warning: #ff9d94;
    } }
  }`;
  const styles = /* css */ `
    :host { display: block; }
    :host([hidden]) { display: none; }
    div {
      padding: 6px 6px 0; border: 1px solid var(--fabled-skin-border); border-radius: 12px;
      background: var(--fabled-skin-background);
    }
    iframe { display: block; width: 100%; height: 0; border: 0; color-scheme: light dark; }
    p {
      display: flex; gap: 0.5em; align-items: center; margin: 0; padding: 0.4em 0.5em;
      color: var(--fabled-skin-text); font: 0.8rem/1.4 system-ui, sans-serif;
    }
    p::before {
      content: ""; flex: none; width: 0.6em; height: 0.6em; border-radius: 50%; background: var(--fabled-skin-warning);
    }
    [data-state="live"]::before { background: var(--fabled-skin-accent); }
    [data-state="loading"]::before { background: var(--fabled-skin-border); }
    [data-state="ended"], [data-state="loading"] { justify-content: center; padding: 2em 1em; font-size: 0.95rem; }`;

  /**
   * An adopted sheet passes the page's content security policy, which a style element may not.
   * @type {(root: Document | ShadowRoot, text: string) => void}
   */
  const addStyles = (root, text) => {
    const adopted = root.adoptedStyleSheets; // newer browsers only
    if (adopted) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text); // newer browsers only
      adopted.push(sheet);
    } else {
      const parent = root instanceof Document ? root.head : root;
      parent.prepend(Object.assign(document.createElement("style"), { textContent: text }));
    }
  };

  /** @param {string} text */
  const parseAddress = (text) => {
    try {
      return new URL(text, document.baseURI);
    } catch {
      return undefined;
    }
  };

  /** The elements that hold a stream open. @type {Set<HTMLElement>} */
  const streaming = new Set();

  class FabledSheet extends HTMLElement {
    static observedAttributes = ["src", "skin", "title"];

    #states = CSS.supports("selector(:state(live))") && this.attachInternals().states; // newer browsers only
    #box = document.createElement("div");
    #status = document.createElement("p");
    /** @type {HTMLIFrameElement | undefined} */
    #frame;
    #retryTimer = 0;
    #failures = 0;

    constructor() {
      super();
      this.#box.part.add("chrome");
      this.#status.part.add("status");
      this.#status.setAttribute("role", "status");
      this.#box.append(this.#status);
      const root = this.attachShadow({ mode: "open" });
      addStyles(root, styles);
      root.append(this.#box);
    }

    get src() { return this.getAttribute("src") ?? ""; }
    set src(link) { this.setAttribute("src", link); }
    get skin() { return this.getAttribute("skin") ?? ""; }
    set skin(skin) { this.setAttribute("skin", typeof skin === "string" ? skin : JSON.stringify(skin ?? {})); }

    connectedCallback() {
      addEventListener("message", this.#hear);
      this.#mount();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      this.#unmount();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#mount();
    }

    #address() {
      const address = parseAddress(this.src.trim());
      if (!address?.searchParams.has("link") || !/^https?:$/.test(address.protocol)) return undefined;
      const written = String(new URLSearchParams({ skin: this.skin })).length - "skin=".length;
      if (written > longestSkin) {
        console.warn(`fabled-sheet: the skin attribute is ignored, as it takes ${written} bytes in an address and ` +
          `the limit is ${longestSkin}. Store it as a preset, and give that preset's name.`);
      } else if (this.skin) {
        address.searchParams.set("skin", this.skin);
      }
      if (streaming.size < mostStreams) streaming.add(this);
      if (!streaming.has(this)) address.searchParams.set("poll", "");
      return address.href;
    }

    #mount() {
      const address = this.#address();
      if (!address) return this.#end();
      if (address !== this.#frame?.src) {
        if (!this.#frame?.style.height) this.#show("loading");
        this.#load(address);
      }
      this.#frame?.setAttribute("title", this.title || phrases.title);
    }

    /** Each load has a new frame, since navigating one would add to the page's history. @param {string} address */
    #load(address) {
      const frame = document.createElement("iframe");
      frame.sandbox.add("allow-scripts");
      frame.referrerPolicy = "no-referrer";
      frame.title = this.#frame?.title ?? "";
      frame.style.height = this.#frame?.style.height ?? "";
      frame.src = address;
      // An error page loads too, so the frame has to answer for itself.
      frame.addEventListener("load", () => {
        this.#expectAnswer(address, answerWait);
        frame.contentWindow?.postMessage("ping", "*");
      });
      this.#frame?.remove();
      this.#frame = frame;
      this.#box.prepend(frame);
      this.#expectAnswer(address, loadWait);
    }

    /** Loads the frame again unless it speaks in time. @type {(address: string, wait: number) => void} */
    #expectAnswer(address, wait) {
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => {
        this.#failures++;
        this.#show("lost");
        this.#load(address);
      }, Math.min(wait * 2 ** this.#failures, longestWait));
    }

    #unmount() {
      clearTimeout(this.#retryTimer);
      streaming.delete(this);
      this.#frame?.remove();
      this.#frame = undefined;
    }

    #end() {
      this.#unmount();
      this.#show("ended");
    }

    /** @param {"loading" | "live" | "lost" | "ended"} state */
    #show(state) {
      if (this.#status.dataset.state === state) return;
      this.#status.dataset.state = state;
      this.#status.textContent = phrases[state];
      if (!this.#states) return;
      this.#states.clear(); // newer browsers only
      this.#states.add(state); // newer browsers only
    }

    /** @param {MessageEvent} event */
    #hear = ({ source, data }) => {
      if (!this.#frame || source !== this.#frame.contentWindow) return;
      clearTimeout(this.#retryTimer);
      this.#failures = 0;
      if (typeof data.height === "number") this.#frame.style.height = `${Math.min(data.height, tallest)}px`;
      if (typeof data.warning === "string") console.warn(`fabled-sheet: ${data.warning}`);
      if (data.state === "live" || data.state === "lost") this.#show(data.state);
      if (data.state === "ended") this.#end();
    };
  }

  if (!customElements.get("fabled-sheet")) {
    addStyles(document, defaults);
    customElements.define("fabled-sheet", FabledSheet);
  }
}
