#pragma once

#include <string_view>

/// The files of the browser source.
namespace floof::page {

inline constexpr std::string_view kHtml = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Floof</title>
<style>
html, body { margin: 0; height: 100%; overflow: hidden; background: transparent; }
canvas { display: block; width: 100%; height: 100%; object-fit: contain; }
</style>
<canvas></canvas>
<script>
const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const kHoldMilliseconds = 2000;

// It asks for a picture only when it has drawn the last, so old pictures cannot queue up.
async function showNext(after) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 5000);
  try {
    const reply = await fetch("frame", {cache: "no-store", headers: {"Floof-After": after}, signal: stop.signal});
    if (reply.status === 204) return after;
    const {number, time, width, height, patch} = JSON.parse(reply.headers.get("Floof-Frame"));
    const pixels = new Uint8ClampedArray(await reply.arrayBuffer());
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    context.clearRect(0, 0, width, height);
    if (pixels.length > 0) context.putImageData(new ImageData(pixels, patch[2], patch[3]), patch[0], patch[1]);
    dispatchEvent(new CustomEvent("floof-frame", {detail: {number, time}}));
    return number;
  } finally {
    clearTimeout(timer);
  }
}

async function run() {
  let shown = 0;
  let heard = performance.now();
  for (;;) {
    try {
      shown = await showNext(shown);
      heard = performance.now();
    } catch {
      shown = 0;
      if (performance.now() - heard > kHoldMilliseconds) context.clearRect(0, 0, canvas.width, canvas.height);
      await new Promise(resume => setTimeout(resume, 250));
    }
  }
}

navigator.serviceWorker?.register("worker.js").catch(() => {});
run();
</script>
</html>
)";

/// OBS does not try again after a page has failed to load, so this keeps a copy for when OBS starts before Floof.
inline constexpr std::string_view kWorker = R"(
addEventListener("install", event => {
  event.waitUntil(caches.open("floof").then(cache => cache.add("/")).then(() => skipWaiting()));
});
addEventListener("fetch", event => {
  if (event.request.destination === "document") {
    event.respondWith(fetch(event.request).then(async reply => {
      const isOurs = reply.ok && reply.headers.get("Server") === "Floof" && new URL(reply.url).pathname === "/";
      if (isOurs) await (await caches.open("floof")).put("/", reply.clone());
      return reply;
    }, () => caches.match("/")));
  }
});
)";

}  // namespace floof::page
