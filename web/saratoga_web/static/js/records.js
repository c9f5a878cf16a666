import { ROUTES } from "./routes/records.js";
import { start } from "./start.js";

start(ROUTES);
