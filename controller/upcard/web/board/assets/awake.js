// Keeps the screen on. Browsers offer this only on HTTPS and localhost.

export function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask); // a hidden page loses its lock
  ask();
}
