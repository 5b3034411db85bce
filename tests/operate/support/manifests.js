import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { parseAllDocuments } from "yaml";

import { freePort, scratchFolder } from "../../support/process.js";
import { BOARDROOM } from "../../support/server.js";
import { ROOT, output, processFor, swap } from "./tools.js";

/** A copy of an overlay in which these components are uncommented, as an operator would do it. */
export function overlayWith(overlay, components) {
  const copy = scratchFolder();
  cpSync(join(ROOT, "k8s"), copy, { recursive: true });
  const file = join(copy, "overlays", overlay, "kustomization.yaml");
  const lines = components.map((name) => `- ../../components/${name}\n`);
  writeFileSync(file, swap(readFileSync(file, "utf8"), Object.fromEntries(lines.map((line) => [`# ${line}`, line]))));
  return dirname(file);
}

export async function render(folder) {
  return parseAllDocuments(await output("kubectl", ["kustomize", folder])).map((document) => document.toJS());
}

/**
 * Stands in for a kubelet. A container becomes a process with the container's arguments and
 * environment, in which only ports, Services' names and volumes are swapped for local ones.
 */
export class Pods {
  #services = new Map();

  constructor(test, objects, secrets) {
    Object.assign(this, { test, objects, secrets });
  }

  find(kind, name) {
    const found = this.objects.find((object) => object.kind === kind && object.metadata.name === name);
    return found ?? assert.fail(`there is no ${kind} ${name}`);
  }

  /** `more` arguments come after the container's own, and replace any `--name=value` among them. */
  async start(kind, name, more = []) {
    const { metadata, spec } = this.find(kind, name).spec.template;
    const [container] = spec.containers;
    const ports = [];
    for (const port of container.ports ?? []) ports.push({ ...port, local: `127.0.0.1:${await freePort()}` });
    const address = (wanted) => ports.find((port) => [port.name, port.containerPort].includes(wanted)).local;
    const local = (text) => {
      if (container.volumeMounts?.some(({ mountPath }) => mountPath === text)) return scratchFolder();
      const service = (_, host) => `//${this.#services.get(host) ?? host}`;
      return text.replace(/0\.0\.0\.0:(\d+)/, (_, port) => address(Number(port))).replace(/\/\/([^/]+)/, service);
    };

    const [program] = container.command ?? ["boardroom"];
    const isReplaced = (arg) => arg.includes("=") && more.some((other) => other.startsWith(arg.split("=")[0] + "="));
    const args = [...container.args.filter((arg) => !isReplaced(arg)).map(local), ...more];
    if (program === "redis-server") args.push("--bind", "127.0.0.1", "--port", address(6379).split(":")[1]);
    const env = Object.fromEntries(this.#environment(container).map(([key, value]) => [key, local(value)]));
    const path = program.startsWith("boardroom") ? program.replace("boardroom", BOARDROOM) : program;
    const child = processFor(this.test, path, args, { env });

    for (const service of this.objects.filter((object) => object.kind === "Service")) {
      if (!Object.entries(service.spec.selector).every(([key, value]) => metadata.labels[key] === value)) continue;
      for (const { port, targetPort } of service.spec.ports) {
        this.#services.set(service.metadata.name + (port === 80 ? "" : `:${port}`), address(targetPort));
      }
    }
    return { container, child, address };
  }

  /** Where a Service, as `name` or `name:port`, leads: to the pod of its own that started last. */
  service(host) {
    return this.#services.get(host) ?? assert.fail(`no pod serves ${host}`);
  }

  #environment({ envFrom = [], env = [] }) {
    const secret = ({ name, key, optional }) => this.secrets[name]?.[key] ?? (optional ? null : assert.fail(`no ${name}`));
    return [
      ...envFrom.flatMap(({ configMapRef }) => Object.entries(this.find("ConfigMap", configMapRef.name).data)),
      ...env.map(({ name, value, valueFrom }) => [name, value ?? secret(valueFrom.secretKeyRef)]),
    ].filter(([, value]) => value !== null);
  }
}
