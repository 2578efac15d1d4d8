// A classic script, so that it runs before the first paint. shell/theme-switch.js keeps the choice.
try {
  const theme = localStorage.getItem("mqlab-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Where storage is blocked, the system's theme holds.
}
