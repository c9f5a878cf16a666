// The profile's list of passkeys and the recovery code, with the ways to add and remove them.
import { h, update } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { asMyself } from "../net/api.js";
import { ensureIdentity } from "../net/identity.js";
import { button, iconButton, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { addPasskey, passkeyObstacle } from "./passkeys.js";
import { openCodeSheet } from "./recovery-code.js";

const REMEMBERED = 20;
const UNKEPT = `If this device is lost or its data is cleared, you will need a way to sign in again.
  There is no password or email.`;
const KEPT = "You can sign in with these on any device. Your account stays until you delete it.";
const REPLACING = "The code that you have now will stop working.";
const REMOVING = "It will no longer sign anyone in. Devices that are signed in stay so.";

/** @returns {Promise<CredentialEntry[]>} */
export async function fetchCredentials() {
  return (await asMyself("GET", "/api/me/credentials")).credentials;
}

/** Those that were made or used on this device, and so are known not to be a thief's.
 * @returns {string[]} */
export const trustedHere = () => device.get("credentials") ?? [];

/** @param {string} id */
export function trust(id) {
  device.set("credentials", [...new Set([id, ...trustedHere()])].slice(0, REMEMBERED));
}

/** @param {number} instant */
const dateOf = (instant) => new Date(instant).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {CredentialEntry} credential */
const titleOf = ({ kind, name }) => (kind === "passkey" ? name : "Recovery code");

/** @param {CredentialEntry} credential */
export function describe(credential) {
  const { created_at, used_at } = credential;
  const use = used_at ? `used ${dateOf(used_at)}` : "not used yet";
  const detail = h("span", "detail", `Added ${dateOf(created_at)}, ${use}`);
  return h("span", "grow", titleOf(credential), " ", detail);
}

export async function credentialsPanel() {
  const content = h("div", "stack");
  const [first, obstacle] = await Promise.all([fetchCredentials(), passkeyObstacle()]);
  const refresh = async () => draw(await fetchCredentials());

  const add = async () => {
    trust((await addPasskey(await ensureIdentity())).id);
    toast("Passkey added.");
    await refresh();
  };
  const makeCode = async () => {
    // Asked afresh, since another tab or device may have made one.
    const replaces = (await fetchCredentials()).some(({ kind }) => kind === "code");
    if (replaces && !(await confirmed("Make a new code?", REPLACING, "Make a new code"))) return;
    /** @type {RecoveryCode} */
    const { id, code } = await asMyself("POST", "/api/me/recovery-code");
    trust(id);
    openCodeSheet(await ensureIdentity(), code);
    await refresh();
  };
  /** @param {CredentialEntry} credential */
  const row = (credential) => {
    const what = credential.kind === "passkey" ? "this passkey" : "your recovery code";
    const remove = async () => {
      if (!(await confirmed(`Remove ${what}?`, REMOVING, "Remove", "danger"))) return;
      await asMyself("DELETE", `/api/me/credentials/${credential.id}`);
      await refresh();
    };
    const label = `Remove ${titleOf(credential)}`;
    return h("li", "", describe(credential), iconButton("close", label, remove));
  };
  /** @param {CredentialEntry[]} held */
  const draw = (held) => {
    const [none, hasCode] = [held.length === 0, held.some(({ kind }) => kind === "code")];
    const codeLabel = hasCode ? "New recovery code" : "Get a recovery code";
    update(
      content,
      h("p", "muted", none ? UNKEPT : KEPT),
      !none && h("ul", "rows", held.map(row)),
      h(
        "div",
        "fields",
        !obstacle && button("Add a passkey", add, none ? "primary" : ""),
        button(codeLabel, makeCode, none && obstacle ? "primary" : ""),
      ),
      obstacle && h("p", "muted small", obstacle),
    );
  };
  draw(first);
  // Signing out elsewhere, in any tab, removes some.
  addEventListener("identitychange", () => refresh().catch(() => {}));
  return panel("Keep your account", content);
}
