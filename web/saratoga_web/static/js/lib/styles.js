/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Loads `css/NAME.css`, once. Call it at the top of a module: a page is not shown until the
 * stylesheets of everything that it imports have arrived.
 * @param {string} name
 */
export function useStyles(name) {
  if (!loading.has(name)) {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
    // A page without its styles is better than no page.
    loading.set(
      name,
      new Promise((settle) => Object.assign(link, { onload: settle, onerror: settle })),
    );
    document.head.append(link);
  }
}

/** A module, once its stylesheets have arrived too.
 * @template Module @param {Promise<Module>} importing */
export async function styled(importing) {
  const module = await importing;
  await Promise.all(loading.values());
  return module;
}
