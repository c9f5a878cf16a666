import { device } from "../lib/storage.js";

/** @returns {string[]} */
const families = () => device.get("learned") ?? [];

/** Whether this device has finished or skipped a family's guided deal. @param {Variant} variant */
export const hasLearned = ({ family }) => families().includes(family);

/** @param {Variant} variant */
export function markLearned({ family }) {
  device.set("learned", [...new Set([...families(), family])]);
}
