import { ROUTES } from "./routes/admin.js";
import { start } from "./start.js";

start(ROUTES);
