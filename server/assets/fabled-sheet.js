// <fabled-sheet src="SHARE-LINK" skin="…"> shows a live, read-only sheet on any page.
// It imports nothing and declares no global, so it loads as a classic script or as a module.
{
  /** A browser has six connections to a host, so frames beyond these ask for their sheet every few seconds. */
  const mostStreams = 3;
  /** The attribute travels in the frame's address, which a server bounds. */
  const longestSkin = 16 * 1024;
  const tallest = 30_000;

  const phrases = {
    title: ["Character sheet", "Fiche de personnage"],
    loading: ["Loading the sheet…", "Chargement de la fiche…"],
    live: ["Live · read-only", "En direct · lecture seule"],
    lost: ["Reconnecting…", "Reconnexion…"],
    ended: ["This sheet is not shared, or no longer.", "Cette fiche n’est pas, ou n’est plus, partagée."],
  };
  const column = navigator.languages.find((tag) => /^(en|fr)\b/.test(tag))?.startsWith("fr") ? 1 : 0;

  // The defaults weigh nothing and are layered, so any rule of the page's wins over them.
  const defaults = new CSSStyleSheet();
  defaults.replaceSync(`@layer fabled-sheet {
    :where(:root) {
      --fabled-skin-background: #f4eee0; --fabled-skin-text: #54483b; --fabled-skin-border: #d6ccb8;
      --fabled-skin-accent: #2f6640; --fabled-skin-warning: #a3161b;
    }
    @media (prefers-color-scheme: dark) { :where(:root) {
      --fabled-skin-background: #181a21; --fabled-skin-text: #c4bfb3; --fabled-skin-border: #3a3d47;
      --fabled-skin-accent: #7fcf98; --fabled-skin-warning: #ff9d94;
    } }
  }`);
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block; }
    :host([hidden]) { display: none; }
    div { padding: 6px 6px 0; border: 1px solid var(--fabled-skin-border); border-radius: 12px; background: var(--fabled-skin-background); }
    iframe { display: block; width: 100%; height: 0; border: 0; color-scheme: light dark; }
    p { display: flex; gap: 0.5em; align-items: center; margin: 0; padding: 0.4em 0.5em; color: var(--fabled-skin-text); font: 0.8rem/1.4 system-ui, sans-serif; }
    p::before { content: ""; flex: none; width: 0.6em; height: 0.6em; border-radius: 50%; background: var(--fabled-skin-warning); }
    :host(:state(live)) p::before { background: var(--fabled-skin-accent); }
    :host(:state(loading)) p::before { background: var(--fabled-skin-border); }
    :host(:state(ended)) p, :host(:state(loading)) p { justify-content: center; padding: 2em 1em; font-size: 0.95rem; }`);

  /** The elements that hold a stream open. @type {Set<HTMLElement>} */
  const streaming = new Set();

  class FabledSheet extends HTMLElement {
    static observedAttributes = ["src", "skin", "title"];

    #states = this.attachInternals().states;
    #box = document.createElement("div");
    #status = document.createElement("p");
    /** @type {HTMLIFrameElement | undefined} */
    #frame;

    constructor() {
      super();
      this.#box.part.add("chrome");
      this.#status.part.add("status");
      this.#status.role = "status";
      this.#box.append(this.#status);
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [styles];
      root.append(this.#box);
    }

    get src() { return this.getAttribute("src") ?? ""; }
    set src(link) { this.setAttribute("src", link); }
    get skin() { return this.getAttribute("skin") ?? ""; }
    set skin(skin) { this.setAttribute("skin", typeof skin === "string" ? skin : JSON.stringify(skin ?? {})); }

    connectedCallback() {
      if (!document.adoptedStyleSheets.includes(defaults)) document.adoptedStyleSheets.push(defaults);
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
      const address = URL.parse(this.src.trim(), document.baseURI);
      if (!address?.searchParams.has("link") || !/^https?:$/.test(address.protocol)) return undefined;
      const written = String(new URLSearchParams({ skin: this.skin })).length - "skin=".length;
      if (written > longestSkin) {
        console.warn(`fabled-sheet: the skin attribute is ignored, as it takes ${written} bytes in an address and the limit is ${longestSkin}. Store it as a preset, and give that preset's name.`);
      } else if (this.skin) address.searchParams.set("skin", this.skin);
      if (streaming.size < mostStreams) streaming.add(this);
      if (!streaming.has(this)) address.searchParams.set("poll", "");
      return address.href;
    }

    /** Each mount has a new frame, since navigating one would add to the page's history. */
    #mount() {
      const address = this.#address();
      const height = this.#frame?.style.height ?? "";
      if (!address) return this.#end();
      if (address !== this.#frame?.src) {
        this.#frame?.remove();
        const frame = (this.#frame = document.createElement("iframe"));
        frame.sandbox.add("allow-scripts");
        frame.referrerPolicy = "no-referrer";
        frame.style.height = height;
        frame.src = address;
        this.#box.prepend(frame);
        if (!height) this.#show("loading");
      }
      this.#frame.title = this.title || phrases.title[column];
    }

    #unmount() {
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
      if (this.#states.has(state)) return;
      this.#states.clear();
      this.#states.add(state);
      this.#status.textContent = phrases[state][column];
    }

    /** @param {MessageEvent} event */
    #hear = ({ source, data }) => {
      if (!this.#frame || source !== this.#frame.contentWindow) return;
      if (typeof data.height === "number") this.#frame.style.height = `${Math.min(data.height, tallest)}px`;
      if (typeof data.warning === "string") console.warn(`fabled-sheet: ${data.warning}`);
      if (data.state === "live" || data.state === "lost") this.#show(data.state);
      if (data.state === "ended") this.#end();
    };
  }

  if (!customElements.get("fabled-sheet")) customElements.define("fabled-sheet", FabledSheet);
}
