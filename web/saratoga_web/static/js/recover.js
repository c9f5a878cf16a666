// A small bundle of its own, so that this request is answered while main.js is still downloading.
import { device } from "./lib/storage.js";
import { call, early, fromKeptShell } from "./net/call.js";

if (!device.get("identity") && !fromKeptShell && !("recovery" in early)) {
  early.recovery = call("POST", "/api/recovery");
  early.recovery.catch(() => {});
}
