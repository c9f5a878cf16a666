// The profile's list of passkeys and the recovery code, with the ways to add and remove them.

import { h, update } from "../lib/dom.js";
import { LOCALE } from "../lib/language.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { ensureIdentity } from "../net/identity.js";
import { button, iconButton, panel } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { addPasskey, passkeyObstacle } from "./passkeys.js";
import { openCodeSheet } from "./recovery-code.js";

const REMEMBERED = 20;
const UNKEPT =
  t(`If this device is lost or its data is cleared, you will need a way to sign in again.
  There is no password or email.`);
const KEPT = t("You can sign in with these on any device. Your account stays until you delete it.");
const REPLACING = t("The code that you have now will stop working.");
const REMOVING = t("It will no longer sign anyone in. Devices that are signed in stay so.");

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
const dateOf = (instant) => new Date(instant).toLocaleDateString(LOCALE, { dateStyle: "medium" });

/** @param {CredentialEntry} credential */
const titleOf = ({ kind, name }) => (kind === "passkey" ? name : t("Recovery code"));

/** @param {CredentialEntry} credential */
export function describe(credential) {
  const { created_at, used_at } = credential;
  const added = dateOf(created_at);
  // Translators: the dates on which a passkey or a recovery code was made, and last used.
  const dates = used_at
    ? t("Added {added}, used {used}", { added, used: dateOf(used_at) })
    : t("Added {added}, not used yet", { added });
  const detail = h("span", "detail", dates);
  return h("span", "grow", titleOf(credential), " ", detail);
}

export async function credentialsPanel() {
  const content = h("div", "stack");
  const [first, obstacle] = await Promise.all([fetchCredentials(), passkeyObstacle()]);
  const refresh = async () => draw(await fetchCredentials());

  const add = async () => {
    trust((await addPasskey(await ensureIdentity())).id);
    toast(t("Passkey added."));
    await refresh();
  };
  const makeCode = async () => {
    // Asked afresh, since another tab or device may have made one.
    const replaces = (await fetchCredentials()).some(({ kind }) => kind === "code");
    if (replaces && !(await confirmed(t("Make a new code?"), REPLACING, t("Make a new code"))))
      return;
    /** @type {RecoveryCode} */
    const { id, code } = await asMyself("POST", "/api/me/recovery-code");
    trust(id);
    openCodeSheet(await ensureIdentity(), code);
    await refresh();
  };
  /** @param {CredentialEntry} credential */
  const row = (credential) => {
    const question =
      credential.kind === "passkey" ? t("Remove this passkey?") : t("Remove your recovery code?");
    const remove = async () => {
      if (!(await confirmed(question, REMOVING, t("Remove"), "danger"))) return;
      await asMyself("DELETE", `/api/me/credentials/${credential.id}`);
      await refresh();
    };
    const label = t("Remove {name}", { name: titleOf(credential) });
    return h("li", "", describe(credential), iconButton("close", label, remove));
  };
  /** @param {CredentialEntry[]} held */
  const draw = (held) => {
    const [none, hasCode] = [held.length === 0, held.some(({ kind }) => kind === "code")];
    const codeLabel = hasCode ? t("New recovery code") : t("Get a recovery code");
    update(
      content,
      h("p", "muted", none ? UNKEPT : KEPT),
      !none && h("ul", "rows", held.map(row)),
      h(
        "div",
        "fields",
        !obstacle && button(t("Add a passkey"), add, none ? "primary" : ""),
        button(codeLabel, makeCode, none && obstacle ? "primary" : ""),
      ),
      obstacle && h("p", "muted small", obstacle),
    );
  };
  draw(first);
  // Signing out elsewhere, in any tab, removes some.
  addEventListener("identitychange", () => refresh().catch(() => {}));
  return panel(t("Keep your account"), content);
}
