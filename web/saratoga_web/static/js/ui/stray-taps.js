// A tap must reach only what the player had time to see and aim at.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = { mouse: 8, finger: 30 };
const ARRIVING_MS = 600;
const CONTROLS = "button, a, .board, dialog";
/** Where one control often takes the place of another. */
const GUARDED = ".table, dialog, .join-requests";

/** For something that appears unasked where a finger was playing. @param {HTMLElement} element */
export function holdOffTaps(element) {
  element.classList.add("arriving");
  setTimeout(() => element.classList.remove("arriving"), ARRIVING_MS);
}

/** Drops the rest of a double tap if it lands on another control than its first half did. */
export function ignoreStrayTaps() {
  /** @type {{control: Element | null, guarded: boolean}} */
  let aim = { control: null, guarded: false };
  /** @type {PointerEvent | null} */
  let lift = null;
  let changed = false;
  let stray = false;

  /** @param {Event} event */
  const drop = (event) => {
    if (!stray) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} event */
  const onPointerDown = (event) => {
    const target = /** @type {Element} */ (event.target);
    const hit = { control: target.closest(CONTROLS), guarded: target.closest(GUARDED) !== null };
    changed = hit.control !== aim.control && (hit.guarded || aim.guarded);
    stray = changed && lift !== null && repeats(event, lift);
    if (!stray) aim = hit;
    drop(event);
  };
  /** @param {PointerEvent} event */
  const onPointerUp = (event) => {
    lift = event;
  };
  /** @param {MouseEvent} event */
  const onMouseDown = (event) => {
    // The system may be set to allow a slower double click.
    stray ||= changed && event.detail > 1 && lift?.pointerType === "mouse";
    drop(event);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const byPointer = event.detail > 0;
    if (byPointer) drop(event);
    stray = false;
  };
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
}

/** @param {PointerEvent} press @param {PointerEvent} lift the one before it */
function repeats(press, lift) {
  const near = DOUBLE_TAP_PX[press.pointerType === "mouse" ? "mouse" : "finger"];
  const distance = Math.hypot(press.clientX - lift.clientX, press.clientY - lift.clientY);
  return distance < near && press.timeStamp - lift.timeStamp < DOUBLE_TAP_MS;
}
