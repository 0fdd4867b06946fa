// The Skin tab's preview, which paints what the tab hands it.
import { paint, tell } from "./frame.js";

addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && data.sheet) paint(data.sheet, data.mode);
});
tell({ ready: true });
