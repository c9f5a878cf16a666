/** The moderators' console.
 * @type {import("../start.js").Routes} */
export const ROUTES = {
  "/admin": async () => (await import("../pages/admin.js")).showAdmin(),
};
