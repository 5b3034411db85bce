import assert from "node:assert/strict";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { HTTPRoute } from "@kubernetes-models/gateway-api/gateway.networking.k8s.io/v1/HTTPRoute";
import { ScaledObject } from "@kubernetes-models/keda/keda.sh/v1alpha1/ScaledObject";

import { Api } from "../support/api.js";
import { certificate } from "../support/certificate.js";
import { freePort, run, scratchFolder } from "../support/process.js";
import { redisFor } from "../support/redis.js";
import { until } from "../support/wait.js";
import { Pods, overlayWith, render } from "./support/manifests.js";
import { ADMIN_TOKEN, admin, answers, assertServesClient, playBot } from "./support/site.js";
import { ROOT, output, processFor, projectFile } from "./support/tools.js";

const OVERLAYS = readdirSync(join(ROOT, "k8s/overlays"));
const COMPONENTS = readdirSync(join(ROOT, "k8s/components"));
const STRICTLY = ["--dry-run=server", "--validate=strict", "--warnings-as-errors"];

/** Starts a real API server, and gives the flags that lead kubectl to it. */
async function apiServerFor(t) {
  const [folder, tls, token] = [scratchFolder(), await certificate(), randomUUID()];
  const [etcd, peers, port] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`, await freePort()];
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${token},tester,tester,system:masters\n`);
  writeFileSync(join(folder, "kubeconfig"), "");
  const start = (program, flags) => processFor(t, program, flags.trim().split(/\s+/), { cwd: folder });
  start("etcd", `--listen-client-urls=${etcd} --advertise-client-urls=${etcd} --listen-peer-urls=${peers}`);
  const server = start(
    "kube-apiserver",
    `--etcd-servers=${etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port=${port}
     --endpoint-reconciler-type=none --service-cluster-ip-range=10.0.0.0/24 --token-auth-file=tokens.csv
     --tls-cert-file=${tls.cert} --tls-private-key-file=${tls.key} --service-account-issuer=test
     --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key`,
  );
  const flags = [
    ...[`--server=https://127.0.0.1:${port}`, `--token=${token}`, `--certificate-authority=${tls.cert}`],
    // Never the developer's own cluster.
    ...[`--kubeconfig=${folder}/kubeconfig`, `--cache-dir=${folder}/cache`],
  ];
  await server.printed(/Serving securely/, 120_000);
  await until("the API server", async () => (await run("kubectl", [...flags, "get", "--raw=/readyz"])).code === 0, 120_000);
  return flags;
}

/** Makes a kind known to the API server. Its schema is checked apart, by the model. */
function definition({ apiVersion, kind }) {
  const [[group, name], plural] = [apiVersion.split("/"), `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}`, annotations: { "api-approved.kubernetes.io": "unapproved" } },
    spec: { group, scope: "Namespaced", names: { kind, plural }, versions: [{ name, served: true, storage: true, schema }] },
  });
}

test("a real API server takes every overlay, alone and with every component", async (t) => {
  const flags = await apiServerFor(t);
  const kubectl = (args, input) => output("kubectl", [...flags, ...args], { input });
  // For real, since nothing can be tried in a namespace that was itself only tried.
  await kubectl(["apply", "-f", "k8s/base/namespace.yaml"]);
  await kubectl(["apply", "-f", "-"], [HTTPRoute, ScaledObject].map(definition).join("\n"));
  await kubectl(["wait", "--for=condition=Established", "crd", "--all"]);

  for (const overlay of OVERLAYS) {
    await kubectl(["apply", "-k", `k8s/overlays/${overlay}`, ...STRICTLY]);
    const applied = await kubectl(["apply", "-k", overlayWith(overlay, COMPONENTS), ...STRICTLY]);
    assert.match(applied, /scaledobject.*boardroom-engine/);
    assert.doesNotMatch(applied, /horizontalpodautoscaler.*boardroom-engine/);
  }
  const objects = await render(overlayWith("redis", COMPONENTS));
  for (const Model of [HTTPRoute, ScaledObject]) new Model(objects.find(({ kind }) => kind === Model.kind)).validate();

  // The same check does refuse a misspelt field, and a pod that the restricted profile forbids.
  const sound = JSON.stringify(objects.find(({ kind }) => kind === "Deployment"));
  for (const [from, to, complaint] of [
    ["minReadySeconds", "minReadySecs", /unknown field/],
    ['"runAsNonRoot":true', '"runAsNonRoot":false', /would violate PodSecurity "restricted/],
  ]) {
    const { code, stderr } = await run("kubectl", [...flags, "apply", "-f", "-", ...STRICTLY], { input: sound.replace(from, to) });
    assert.notEqual(code, 0);
    assert.match(stderr, complaint);
  }

  // The manual's recipes, as far as they go with no pod running.
  await kubectl(["apply", "-k", "k8s/overlays/redis"]);
  const recipes = projectFile("docs/operating.md").match(/kubectl -n [^`\n]+/g);
  for (const recipe of recipes) {
    const [, reached] = /(?:exec|port-forward) (?:-i )?(\S+)/.exec(recipe) ?? [];
    const words = reached ? `-n boardroom get ${reached}` : recipe.replace("kubectl ", "");
    await output("bash", ["-c", `kubectl "$@" ${words}`, "bash", ...flags]);
  }
  assert.equal(await kubectl(["-n", "boardroom", "get", "deployment/boardroom-room", "-o", "jsonpath={.spec.replicas}"]), "2");
});

async function startRole(pods, role) {
  const pod = await pods.start("Deployment", `boardroom-${role}`);
  for (const { httpGet } of [pod.container.livenessProbe, pod.container.readinessProbe]) {
    await answers(`http://${pod.address(httpGet.port)}${httpGet.path}`, 200);
  }
  return pod;
}

async function startRoles(pods) {
  const started = {};
  for (const role of ["engine", "room", "gateway"]) started[role] = await startRole(pods, role);
  return started;
}

test("the pods of the redis overlay play a game, are replaced under another, and bear the load job", async (t) => {
  const pods = new Pods(t, await render(overlayWith("redis", ["loadtest"])), {});
  const redis = await pods.start("StatefulSet", "boardroom-redis");
  const [probe, ...words] = redis.container.readinessProbe.exec.command;
  await until("Redis", async () => (await run(probe, ["-u", `redis://${redis.address("redis")}`, ...words])).code === 0);
  const old = await startRoles(pods);
  const site = () => new Api(`http://${pods.service("boardroom")}`);
  await assertServesClient(site().url);
  await playBot(site());
  assert.doesNotMatch(old.room.child.stderr, /"level":"(WARN|ERROR)"/);

  const table = await site().playing({ clock: { initial_ms: 600_000, increment_ms: 0 } });
  for (const [role, moves] of [["room", "a1 a4"], ["engine", "b2 b4"], ["gateway", "c3 c4"]]) {
    await startRole(pods, role);
    const stopping = old[role].child.stop("SIGTERM");
    await table.via(site()).play(moves);
    assert.equal((await stopping).code, 0);
  }
  assert.equal((await table.via(site()).view()).moves.length, 6);

  const job = await pods.start("Job", "boardroom-loadtest", ["--tables=5", "--seconds=1"]);
  assert.equal((await job.child.ended()).code, 0, job.child.stderr);
  const { moves, errors, lost } = JSON.parse(job.child.stdout);
  assert.deepEqual([moves > 0, errors, lost], [true, 0, 0]);
});

test("the pods of the external-redis overlay take their Redis and admin token from Secrets", async (t) => {
  const redis = await redisFor(t, ["requirepass sesame"]);
  const secrets = { "boardroom-redis": { url: `redis://:sesame@${redis.address}` }, "boardroom-admin": { token: ADMIN_TOKEN } };
  const pods = new Pods(t, await render("k8s/overlays/external-redis"), secrets);
  const { gateway } = await startRoles(pods);
  await playBot(new Api(`http://${pods.service("boardroom")}`));
  assert.equal((await admin({ adminUrl: `http://${gateway.address("admin")}` }, "GET", "/nodes")).body.nodes.length, 3);
});
