import { byId, h } from "../lib/dom.js";
import { iconButton } from "./controls.js";

/**
 * A line above the page, for what a toast would not last long enough to say.
 * @param {Child} content @param {string} closeLabel @param {() => unknown} onClose
 */
export function showBanner(content, closeLabel, onClose) {
  const close = iconButton("close", closeLabel, () => {
    banner.remove();
    return onClose();
  });
  const banner = h("div", "banner", h("p", { role: "status" }, content), close);
  byId("banners").append(banner);
  return banner;
}
