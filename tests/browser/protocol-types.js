// Turns the wire types' JSON Schema, on standard input, into the types that the client is checked
// against. They are written beside `web/`, since everything in it is served.

import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";

import { compile } from "json-schema-to-typescript";

const { server, client } = await json(process.stdin);
const $defs = {
  ...client.$defs,
  ...server.$defs,
  FromServer: { anyOf: server.anyOf },
  FromClient: { anyOf: client.anyOf },
};
const anyOf = Object.keys($defs).map((name) => ({ $ref: `#/$defs/${name}` }));

/** The compiler drops the tag that stands beside a reference, and numbers a described one. */
function untangled(_, value) {
  if (!value?.$ref) return value;
  const { $ref, properties, required } = value;
  return properties ? { allOf: [{ $ref }, { type: "object", properties, required }] } : { $ref };
}
const schema = JSON.parse(JSON.stringify({ anyOf, $defs }, untangled));

const types = await compile(schema, "Wire", { additionalProperties: false, format: false });
writeFileSync(new URL("../../services/gateway/protocol.d.ts", import.meta.url), types);
