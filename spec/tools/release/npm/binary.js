// Finds the native luahook, in the package that npm chose for this machine.
const { optionalDependencies } = require("./package.json");

module.exports = function findBinary() {
  const name = `luahook-${process.platform}-${process.arch}`;
  if (!(name in optionalDependencies)) {
    throw new Error(`there is no binary for ${process.platform} on ${process.arch}`);
  }
  try {
    return require.resolve(`${name}/bin/luahook`);
  } catch {
    throw new Error(`the package ${name} is missing; install luahook again, with its optional dependencies`);
  }
};
