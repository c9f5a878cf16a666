// Keeps a club's page up to date, by reading it again only when the server has news of it.
import { onNews } from "../inbox/socket.js";
import { sleep } from "../lib/timing.js";

const RETRY_MS = 5000;
const HOUR_MS = 3_600_000;
// Every member's day turns at the same instant, so in a large club they do not all read at once.
const SPREAD_MS_PER_MEMBER = 60;

/** What the server last said: a count of changes, or null to anyone but a member.
 * @type {number | null | undefined} */
let told;
let onTold = () => {};

onNews((message) => {
  if (message.type !== "club" && message.type !== "error") return;
  told = message.type === "club" ? message.news : null;
  onTold();
});

/** @param {import("./view.js").ClubPage} page @param {() => Promise<void>} refresh */
export function followClub(page, refresh) {
  let [due, busy] = [false, false];
  const catchUp = async () => {
    if (busy) return;
    busy = true;
    while (due && !document.hidden) {
      due = false;
      await refresh().catch(() => {
        due = true;
        return sleep(RETRY_MS);
      });
    }
    busy = false;
  };
  const readAgain = () => {
    due = true;
    catchUp();
  };
  onTold = () => told !== page.club.news && readAgain();
  if (told) onTold();
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("identitychange", readAgain);

  // Nobody writes anything when a day turns, or an hour later, when the last one's table closes.
  // That is one of three hours before the next turn, since a day has from 23 to 25.
  const phase = () => {
    const hoursLeft = Math.ceil((page.club.today.next_deal_at - page.now()) / HOUR_MS);
    return hoursLeft > 0 ? Math.max(hoursLeft, 22) : 0;
  };
  let [seen, day] = [phase(), page.club.today.day];
  setInterval(() => {
    if (phase() !== seen && day === page.club.today.day)
      setTimeout(readAgain, Math.random() * page.club.members.length * SPREAD_MS_PER_MEMBER);
    [seen, day] = [phase(), page.club.today.day];
  }, 250);
}
