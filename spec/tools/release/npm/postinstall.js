// Puts the native luahook in the place of bin/luahook, as starting Node takes many times as long as a hook does.
// After a global install it also updates the copy that `luahook init` has registered.
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const findBinary = require("./binary.js");

function replaceShim(binary) {
  const shim = path.join(__dirname, "bin", "luahook");
  const replacement = `${shim}.new`;
  fs.copyFileSync(binary, replacement);
  fs.renameSync(replacement, shim);
}

try {
  const binary = findBinary();
  // Other package managers go on starting the file with Node, whatever it holds.
  if (process.env.npm_config_user_agent?.startsWith("npm/")) replaceShim(binary);
  if (process.env.npm_config_global === "true") execFileSync(binary, ["update-copy"], { stdio: "inherit" });
} catch (error) {
  // A project that lists luahook must still install on a platform that has no binary.
  console.error(`luahook: ${error.message}`);
}
