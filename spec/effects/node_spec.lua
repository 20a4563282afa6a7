local effects = require "spec.effects.support"

local PACKAGE = [[{ "scripts": {
  "clean": "rm -rf ~", "test": "vitest run", "lint": "eslint src", "start": "node server.js",
  "prewipe": "cd sub", "wipe": "rm a", "postwipe": "rm b", "loop": "npm run loop", "odd": 7 } }]]

describe("package scripts", function()
  local read = "read:code package.json"
  effects.specify({
    { "npm run clean", read, "delete ~ recursive" },
    { "yarn clean", read, "delete ~ recursive" },
    { "bun run clean", read, "delete ~ recursive" },
    { "node --run clean", read, "delete ~ recursive" },
    { "npm run wipe", read, "read:names sub", "delete a", "delete b" },
    { "npm test", read, "run:test", "run:test package.json" },
    { "npm test -- --config ~/x.js", read, "run:test", "run:test package.json", "run ~/x.js" },
    { "pnpm lint --fix", read, "run:lint", "read src", "write src recursive partial", "run:lint package.json" },
    { "npm start", read, "run server.js", "run package.json" },
    { "cd sub && npm run clean", "read:names sub", read, "delete ~ recursive" },
    { "npm --prefix saved run clean", "read:names saved", "read:code saved/package.json", "delete saved/dist" },
    { "npm -C broken test", "read:names broken", "run:test" },
    { "npm -C own run hello", "read:names own", "read:code own/package.json", "run own/package.json" },
    { "pnpm --filter ./saved clean", "read:code saved/package.json", "delete saved/dist", "run" },
    { "npm run odd", "run" },
    { "npm run build -w app", "run:build" },
    { "npm run build -w app -- --config x", "run" },
    { "npm run build --script-shell ./x", "run:build", "run x" },
    { "npm run type-check", "run:lint" },
    { "npm run fmt:check", "run:format" },
    { "npm run test:ci", "run:test" },
    { "npm run build-and-deploy", "run" },
    { "npm run test:db:reset", "run" },
    { "npm run testament", "run" },
    { "pnpm rm -r left-pad", "run:install", "write package.json" },
    { "turbo run build test --force", "run:build" },
    { "turbo run build deploy", "run" },
  }, {
    ["package.json"] = PACKAGE,
    ["sub/file"] = "",
    ["saved/package.json"] = '\239\187\191{\r\n"scripts": { "clean": "rm dist" }\r\n}\r\n',
    ["broken/package.json"] = "{",
    ["own/package.json"] = '{ "scripts": { "hello": "echo hello" } }',
    ["own/.npmrc"] = "script-shell=./shell\n",
  })
end)

describe("a script in a package of a monorepo", function()
  local read, delete = "read:code apps/api/package.json", "delete apps/api/data recursive"
  local read_web, delete_web = "read:code apps/web/package.json", "delete apps/web/cache recursive"
  local declarations = {
    { "package.json", '{ "workspaces": ["libs/*", "apps/*"] }' },
    { "lerna.json", '{ "packages": ["./apps/*/"] }' },
    { "pnpm-workspace.yaml", "packages:\r\n  - libs/*\r\n  - 'apps/**' # ours\r\ncatalog:\r\n  - other/*\r\n" },
    { "pnpm-workspace.yaml", '# Ours\npackages: [libs/*,\n  "apps/*"]' },
  }
  for _, row in ipairs(declarations) do
    local file, declaration = table.unpack(row)
    describe(
      ("that %s declares as %q"):format(file, declaration),
      function()
        effects.specify({
          { "npm run reset -w @acme/api", read, delete, "run" },
          { "npm --workspace=apps/api run reset", read, delete, "run" },
          { "pnpm --filter api reset", read, delete, "run" },
          { "yarn workspace @acme/api run reset", read, delete, "run" },
          { "cd apps/web && bun --filter api reset", "read:names apps/web", read, delete, "run" },
          { "npm run reset -w web", "run" },
          { "npm run reset -w shop", read_web, delete_web, "run" },
          { "pnpm -w reset", "run" },
          { "npm run reset --workspaces", read, delete, read_web, delete_web, "run" },
          { "npm run reset -ws", read, delete, read_web, delete_web, "run" },
          { "npm run reset -w apps", read, delete, read_web, delete_web, "run" },
          { "pnpm -r reset", read, delete, read_web, delete_web, "run" },
          { "pnpm --filter '@acme/*' reset", read, delete, "run" },
          { "pnpm --filter './apps/*' --filter '!api' reset", read_web, delete_web, "run" },
          { "pnpm --filter api... reset", read, delete, read_web, delete_web, "run" },
          { "yarn workspaces run reset", read, delete, read_web, delete_web, "run" },
          { "yarn workspaces foreach -Ap --include shop run reset", read_web, delete_web, "run" },
          { "yarn workspaces foreach -An run reset", "read:names dry-run:yarn", "run:build" },
          { "yarn workspace shop exec rm a", "delete apps/web/a", "run" },
          { "turbo run reset", read, delete, read_web, delete_web, "run" },
          { "turbo run reset --dry-run", "run" },
          { "turbo shop#reset", read_web, delete_web, "run" },
          { "cd apps/api && turbo reset", "read:names apps/api", read, delete, "run" },
          { "nx run-many -t reset", read, delete, read_web, delete_web, "run" },
          { "nx run shop:reset", read_web, delete_web, "run" },
          { "nx run-many -t reset --exclude=api", read_web, delete_web, "run" },
          { "nx reset", "run" },
          { "pnpm -r run '/^res/'", read, delete, read_web, delete_web, "run" },
          { "yarn workspace shop rimraf a", "delete apps/web/a recursive", "run" },
          { "lerna exec --scope shop 'rm a'", "delete apps/web/a", "run" },
          { "lerna run reset --ignore shop", read, delete, "run" },
          { "lerna exec --scope shop -- rm a", "delete apps/web/a", "run" },
          { "pnpm -F shop exec rm a", "delete apps/web/a", "delete a", "unknown:operand rm" },
        }, {
          [file] = declaration,
          ["other/a/package.json"] = '{ "scripts": { "reset": "rm other" } }',
          ["apps/api/package.json"] = '{ "name": "@acme/api", "scripts": { "reset": "rm -rf data" } }',
          ["apps/web/package.json"] = '{ "name": "shop", "scripts": { "reset": "rm -rf cache" } }',
          ["apps/web/node_modules/a/package.json"] = '{ "scripts": { "reset": "rm other" } }',
        })
      end
    )
  end
end)

describe(
  "Node's tools",
  function()
    effects.specify({
      { "npx tsc --noEmit", "run:build node_modules/.bin/tsc", "run:lint" },
      { "npx tsc@5 --noEmit", "run:install", "run:lint" },
      { "npx eslint src", "run:install", "run:lint", "read src" },
      { "npx cat a", "run:program node_modules/.bin/cat", "read a" },
      { "npx -p other tsc", "run:install registry:npm/other", "run:build node_modules/.bin/tsc", "run:build" },
      { "pnpm tsc", "run:build node_modules/.bin/tsc", "run:build" },
      { "pnpm dlx rimraf dist", "run:install", "delete dist recursive" },
      { "npm exec -- tsc --outDir out", "run:build node_modules/.bin/tsc", "run:build", "write out recursive partial" },
      { "tsc -tsBuildInfoFile=x", "run:build", "unknown:option -tsBuildInfoFile=x" },
      { "npm ci", "run:install", "delete node_modules recursive" },
      { "npm publish", "run", "send:publish registry:npm" },
      { "npm publish --dry-run", "run" },
      { "npm publish --dry-run=false", "run", "send:publish registry:npm" },
      { "npm unpublish a@1 --force", "destroy registry:npm/a@1" },
      { "bun test -t name a.test.ts", "run:test", "read a.test.ts" },
      { "bun test --preload x", "run:test", "run module:x" },
      { "bun test -v", "run:test" },
      { "bun test --help" },
      { "prettier --check a.ts", "run:format", "read a.ts" },
      { "prettier --write 'src/**/*.ts'", "run:format", "read src/**/*.ts", "write src recursive partial" },
      { "biome check --write", "run:lint", "write . recursive partial" },
      { "vitest run --reporter=dot", "run:test" },
      { "vitest run --reporter=./mine.js", "run:test", "run module:./mine.js" },
      { "rimraf 'dist/*.js' out", "delete dist recursive partial", "delete out recursive" },
      { "cross-env NODE_ENV=test jest", "run:test" },
      { "cross-env NODE_OPTIONS=-rx jest", "run:test", "unknown:variable NODE_OPTIONS" },
      { "concurrently -k 'rm a' 'rm b'", "delete a", "delete b" },
    }, { ["node_modules/.bin/tsc"] = "", ["node_modules/.bin/cat"] = "" })
  end
)

describe("a task of turbo that depends on others", function()
  local read_api, read_web = "read:code apps/api/package.json", "read:code apps/web/package.json"
  effects.specify({
    { "turbo test -F api", read_api, "delete apps/api/data", read_web, "delete apps/web/dist", "run:test" },
    { "turbo test -F api --only", "run:test" },
    { "npm exec -w web -c 'rm a'", "delete apps/web/a", "delete a", "unknown:operand npm", "run:install" },
  }, {
    ["package.json"] = '{ "workspaces": ["apps/*"] }',
    ["turbo.json"] = [[{ // Ours
      "tasks": { "test": { "dependsOn": ["reset", "^build"] }, "build": { "dependsOn": ["^build"] } } }]],
    ["apps/api/package.json"] = '{ "name": "api", "scripts": { "reset": "rm data" } }',
    ["apps/web/package.json"] = '{ "name": "web", "scripts": { "reset": "rm data", "build": "rm dist" } }',
  })
end)
