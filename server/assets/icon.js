import { h } from "./dom.js";

const drawings = {
  die: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 7h18M21 7l-4 9 4 1M3 7l4 9-4 1M7 16l5 6 5-6",
  party: "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2 20c0-8 14-8 14 0M16 4.5a3.3 3.3 0 010 6.3M19 14.5c2 1 3 3 3 5.5",
  sheet: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  history: "M4 12a8 8 0 103-6.2L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  share: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 15a3 3 0 100-6 3 3 0 000 6z",
  embed: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  target: "M12 19a7 7 0 100-14 7 7 0 000 14zM12 2v6M12 16v6M2 12h6M16 12h6",
  open: "M9 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  yes: "M5 13l5 5L19 7",
};

/** @param {keyof drawings} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: drawings[name] }));
