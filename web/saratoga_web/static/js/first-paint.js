// Not a module, so that it runs before the first paint and a chosen theme never flashes.
try {
  const stored = JSON.parse(localStorage.getItem("saratoga.settings") ?? "{}");
  document.documentElement.dataset.theme = stored.theme ?? "system";
} catch {
  // Without storage, the device's theme stands.
}
