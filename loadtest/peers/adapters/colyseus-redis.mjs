// Colyseus with every move appended to Redis before it is broadcast.
import { Redis } from "ioredis";

export { join } from "./colyseus.mjs";

/** @type {import('../drive.mjs').Processes} */
export const processes = ({ port, dir, fsync }) => ({
  redis: [
    "redis-server",
    "--bind",
    "127.0.0.1",
    "--port",
    port + 1,
    "--dir",
    dir,
    "--save",
    "",
    "--appendonly",
    "yes",
    "--appendfsync",
    fsync,
  ],
  server: [process.execPath, "servers/colyseus.mjs", port, port + 1],
});

/**
 * How many of a table's moves the store holds.
 * @param {{port: number}} options
 * @param {import('../drive.mjs').Table} table
 */
export async function storedMoves({ port }, table) {
  const redis = new Redis(port + 1, "127.0.0.1");
  return redis.llen(`moves:${table.id}`).finally(() => redis.disconnect());
}
