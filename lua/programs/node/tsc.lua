return {
  names = "tsc vue-tsc tsgo",
  syntax = "single-dash",
  options = [[-b --build -w --watch -f --force -d --declaration --declarationMap --emitDeclarationOnly --sourceMap
    --incremental --composite --pretty --verbose --dry --strict --strictNullChecks --noImplicitAny --noUnusedLocals
    --noUnusedParameters --skipLibCheck --esModuleInterop --allowJs --checkJs --isolatedModules --resolveJsonModule
    --allowImportingTsExtensions --noErrorTruncation --traceResolution --listFiles --listFilesOnly --explainFiles
    --showConfig --diagnostics --extendedDiagnostics -t= --target= -m= --module= --moduleResolution= --lib= --jsx=
    --types=]],
  inert = "-v --version -h --help",
  effects = "run:build",
  operands = "read",
  when = {
    ["--noEmit"] = { instead = "run:lint" },
    ["-p= --project= --rootDir="] = "read",
    ["--outDir= --declarationDir="] = "write partial",
    ["--outFile= --tsBuildInfoFile="] = "write:replace",
    ["--init"] = { instead = "write:create ./tsconfig.json" },
  },
  inspect = require("luahook.describe.words").check_option_files,
}
