/** The code in the address's fragment, which browsers never send to a server. It is taken out of
 * the address bar, but is still there after a reload.
 * @returns {string | undefined} */
export function takeSecret() {
  const secret = location.hash.slice(1) || history.state?.secret;
  history.replaceState({ ...history.state, secret }, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return secret;
}
