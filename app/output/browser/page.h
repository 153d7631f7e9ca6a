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

// OBS keeps a hidden source's page running, and says so only through its own event.
let hiddenInObs = false;
let wake = () => {};
addEventListener("obsSourceVisibleChanged", event => { hiddenInObs = !event.detail.visible; wake(); });
document.addEventListener("visibilitychange", () => wake());
const isHidden = () => hiddenInObs || document.hidden;

// It gives nothing if no new picture came. The same memory takes each one in turn.
let memory = new ArrayBuffer(0);
async function receive(asked) {
  const reply = await asked;
  if (reply.status === 204) return null;
  const frame = JSON.parse(reply.headers.get("Floof-Frame"));
  const length = frame.bands.reduce((sum, [, , width, height]) => sum + 4 * width * height, 0);
  if (memory.byteLength < length) memory = new ArrayBuffer(4 * frame.width * frame.height);
  const pixels = new Uint8Array(memory);
  const reader = reply.body.getReader();
  let filled = 0;
  for (let piece; !(piece = await reader.read()).done; filled += piece.value.length) pixels.set(piece.value, filled);
  if (filled !== length) throw new Error("The picture was cut short.");
  return frame;
}

function draw({number, time, width, height, bands}) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  context.clearRect(0, 0, width, height);
  let start = 0;
  for (const [x, y, across, down] of bands) {
    context.putImageData(new ImageData(new Uint8ClampedArray(memory, start, 4 * across * down), across, down), x, y);
    start += 4 * across * down;
  }
  dispatchEvent(new CustomEvent("floof-frame", {detail: {number, time}}));
}

function ask(after) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 5000);
  const asked = fetch("frame", {cache: "no-store", headers: {"Floof-After": after, "Floof-Bands": 1}, signal: stop.signal});
  asked.catch(() => {});  // receive() reports it.
  return () => receive(asked).finally(() => clearTimeout(timer));
}

// It asks for the next picture as it starts to draw one, and no sooner, so old pictures cannot queue up.
let heard = performance.now();
async function showWhileVisible() {
  for (let shown = 0, next = ask(0); next;) {
    const frame = await next();
    heard = performance.now();
    shown = frame?.number ?? shown;
    next = isHidden() ? null : ask(shown);
    if (frame && next) draw(frame);
  }
}

async function run() {
  for (;;) {
    if (isHidden()) {
      context.clearRect(0, 0, canvas.width, canvas.height);
      await new Promise(resume => wake = resume);
      continue;
    }
    try {
      await showWhileVisible();
    } catch {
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
