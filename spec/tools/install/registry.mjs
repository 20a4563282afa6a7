// An npm registry on loopback that serves the packed packages in a folder, which may change while it runs.
// It prints its address, and then the name of each package file that is fetched. Usage: node registry.mjs FOLDER
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

const folder = process.argv[2];
const address = () => `http://127.0.0.1:${server.address().port}`;

function manifestOf(file) {
  const path = join(folder, file);
  const manifest = JSON.parse(execFileSync("tar", ["-xOf", path, "package/package.json"]));
  const integrity = `sha512-${createHash("sha512").update(readFileSync(path)).digest("base64")}`;
  return { ...manifest, dist: { tarball: `${address()}/${file}`, integrity } };
}

function describePackage(name) {
  const manifests = readdirSync(folder).sort().map(manifestOf).filter((manifest) => manifest.name === name);
  if (manifests.length === 0) return null;
  const versions = Object.fromEntries(manifests.map((manifest) => [manifest.version, manifest]));
  return JSON.stringify({ name, versions, "dist-tags": { latest: manifests.at(-1).version } });
}

function contentOf(name) {
  if (!readdirSync(folder).includes(name)) return describePackage(name);
  console.log(name);
  return readFileSync(join(folder, name));
}

const server = createServer((request, response) => {
  const content = contentOf(request.url.slice(1));
  response.writeHead(content ? 200 : 404, { "cache-control": "no-store" }).end(content ?? "{}");
});
server.listen(0, "127.0.0.1", () => console.log(address()));
