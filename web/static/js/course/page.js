// The script of a lesson's page. The sandbox starts sooner without these modules.
import { screens } from "../main.js";
import { mountLesson } from "./lesson.js";

for (const { root, connection } of screens) mountLesson(root, connection);
