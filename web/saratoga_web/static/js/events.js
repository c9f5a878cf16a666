import { ROUTES } from "./routes/events.js";
import { start } from "./start.js";

start(ROUTES);
