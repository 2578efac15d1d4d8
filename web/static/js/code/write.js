import { writeGo } from "./go.js";
import { writeJava } from "./java.js";
import { arrange } from "./program.js";

/**
 * Writes a scene as a program for RocketMQ's official client. A user's text appears only inside string literals.
 * @param {string} file Main.java or main.go
 * @param {import("./program.js").Scene} scene
 */
export function write(file, scene) {
  return (file === "main.go" ? writeGo : writeJava)(arrange(scene));
}
