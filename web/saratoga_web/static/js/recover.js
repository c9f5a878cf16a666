// A small bundle of its own, so that this request is answered while main.js is still downloading.
import { recoverIdentity } from "./net/identity.js";

recoverIdentity().catch(() => {});
