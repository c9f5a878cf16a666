// Not a module, so that it runs before the first paint and chosen looks never flash. Its
// syntax is old enough for the browsers that it turns away.
{
  const root = document.documentElement;
  /** @type {Partial<typeof import("./ui/settings.js").settings>} */
  let stored = {};
  try {
    stored = JSON.parse(localStorage.getItem("saratoga.settings") || "{}") || {};
  } catch (_blocked) {
    // Without storage, the device's theme stands.
  }
  const theme = stored.theme || "system";
  root.classList.toggle("large-print", Boolean(stored.largePrint));
  root.dataset.felt = stored.felt || "green";
  root.dataset.back = stored.cardBack || "lattice";
  const dark =
    theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  root.dataset.scheme = dark ? "dark" : "light";

  // The newest features that the site needs. They came with Safari 16, Chrome 103 and Firefox 104.
  if (!("AbortSignal" in window && "timeout" in AbortSignal && "findLast" in Array.prototype)) {
    root.classList.add("too-old");
    const { tooOld } = /** @type {HTMLElement} */ (document.currentScript).dataset;
    document.addEventListener("DOMContentLoaded", () => {
      const notice = document.createElement("p");
      notice.id = "too-old";
      notice.textContent = String(tooOld);
      document.body.appendChild(notice);
    });
  }
}
