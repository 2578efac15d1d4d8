// A script of its own, so that the worker starts while the page's other modules are still loading.
import { engine } from "./worker-engine.js";

engine.warmUp();
