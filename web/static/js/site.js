// The script of the home page and the glossary.
import { mountMap } from "./course/map.js";
import { mountShowcase } from "./course/showcase.js";
import { mountThemeSwitch } from "./shell/theme-switch.js";

const site = /** @type {HTMLElement} */ (document.querySelector("[data-site]"));
mountThemeSwitch(site);

const showcase = site.querySelector("[data-showcase]");
if (showcase instanceof HTMLElement) {
  mountMap(site);
  mountShowcase(showcase);
}
