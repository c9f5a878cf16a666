// Not a module, so that it runs before the first paint and a chosen theme never flashes. Its
// syntax is old enough for the browsers that it turns away.
{
  const root = document.documentElement;
  let theme = "system";
  try {
    theme = JSON.parse(localStorage.getItem("saratoga.settings") || "{}").theme || theme;
  } catch (_blocked) {
    // Without storage, the device's theme stands.
  }
  const dark =
    theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  root.dataset.scheme = dark ? "dark" : "light";

  // The newest features that the site needs. They came with Safari 16, Chrome 103 and Firefox 104.
  if (!("AbortSignal" in window && "timeout" in AbortSignal && "findLast" in Array.prototype)) {
    root.classList.add("too-old");
    document.addEventListener("DOMContentLoaded", () => {
      const notice = document.createElement("p");
      notice.id = "too-old";
      notice.textContent =
        "This browser is too old to show Saratoga’s cards. Please update it, or use another: " +
        "iOS or Safari 16, Chrome or Edge 103, Firefox 104, or anything later.";
      document.body.appendChild(notice);
    });
  }
}
