// The script of embed/, the page for an iframe. Its query is the attributes, and a share link's fragment the source.
const ATTRIBUTES = ["lesson", "step", "src", "lang", "theme", "autoplay", "show", "hide"];

const query = new URLSearchParams(location.search);
const lab = document.createElement("mq-lab");
for (const [name, value] of query) if (ATTRIBUTES.includes(name)) lab.setAttribute(name, value);
document.documentElement.lang = query.get("lang") ?? "en";

const takeFragment = () => location.hash && lab.setAttribute("src", location.hash);
addEventListener("hashchange", takeFragment);
takeFragment();
document.body.append(lab);
