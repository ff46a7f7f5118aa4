// The page's first script, which leaves a plain message if the browser cannot run the engine.

import { isSupported } from "../engine/load.ts";
import { start } from "./app.ts";

if (isSupported() && "DecompressionStream" in window) start();
else document.body.className = "unsupported";
