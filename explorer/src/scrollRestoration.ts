const STORAGE_KEY = "paragone.scroll";
const USER_EVENTS = ["wheel", "pointerdown", "keydown", "popstate"];

/**
 * Restores the scroll position after a reload. The browser cannot, because the page is still short.
 * Each scroll to the end loads a further page of results, until the position is reached.
 */
export function restoreScrollOnReload() {
  addEventListener("pagehide", () =>
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ url: location.href, top: scrollY })),
  );
  const { url, top } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "navigate" || url !== location.href || !top) return;
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) observer.disconnect();
  });
  observer.observe(document.body);
  for (const type of USER_EVENTS)
    addEventListener(type, () => observer.disconnect(), { once: true });
}
