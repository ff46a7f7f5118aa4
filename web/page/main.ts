// The page's first script, which leaves a plain message if the browser cannot run the engine.

import { isSupported } from "../engine/load.ts";
import { start } from "./app.ts";

// These are the latest features that the page uses, so they decide the versions in its message.
if (isSupported() && "DecompressionStream" in window && CSS.supports("height", "1svh")) start();
else document.body.className = "unsupported";
