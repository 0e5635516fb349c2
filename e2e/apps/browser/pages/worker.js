// Serves as a service worker that passes requests on, and as a shared worker that fetches for its pages.
const answer = (path) =>
  fetch(path).then(
    (response) => response.text(),
    () => 'offline',
  );

globalThis.onactivate = (event) => event.waitUntil(globalThis.clients.claim());
globalThis.onfetch = (event) => event.respondWith(fetch(event.request));
globalThis.onmessage = (event) =>
  event.waitUntil(answer(event.data).then((text) => event.ports[0].postMessage(text)));
globalThis.onconnect = ({ ports: [port] }) => {
  port.onmessage = async ({ data }) => port.postMessage(await answer(data));
};
