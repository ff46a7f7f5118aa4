// The site's service worker. Without a network, it answers with the page that core/module.ts has cached.

async function cachedPage() {
  const { scope } = self.registration;
  return (await caches.match(scope, { cacheName: `rokade:${scope}` })) ?? Response.error();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  const isPage = new URL(url).pathname.replace(/index\.html$/, "") === new URL(self.registration.scope).pathname;
  if (mode === "navigate" && isPage) event.respondWith(fetch(event.request).catch(cachedPage));
});
