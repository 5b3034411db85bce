// usage: bun bun.mjs PORT. No game: relays each frame to everyone on the sender's topic.
/* global Bun */
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: Number(process.argv[2]),
  fetch(request) {
    if (!server.upgrade(request, { data: new URL(request.url).pathname })) {
      return new Response(null, { status: 426 });
    }
  },
  websocket: {
    open(ws) {
      ws.subscribe(ws.data);
    },
    message(ws, frame) {
      server.publish(ws.data, frame);
    },
  },
});
console.log("ready");
