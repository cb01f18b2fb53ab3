// Shows notifications, and opens the table when one is tapped. It handles no requests.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const icon = "{{ static('img/icon-192.png') }}";
  // One with the same tag takes the place of the last from that table.
  event.waitUntil(registration.showNotification(title, { body, tag, icon, renotify: true, data: url }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data)));
});

async function show(url) {
  const tabs = await clients.matchAll({ type: "window" });
  const tab = tabs.find((each) => new URL(each.url).pathname === url.pathname);
  if (!tab) return clients.openWindow(url);
  await tab.focus();
  if (url.search) await tab.navigate(url);
}
