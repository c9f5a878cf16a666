import { ROUTES } from "./routes/main.js";
import { start } from "./start.js";

start(ROUTES);
