local secrets = require "spec.secrets.support"
local support = require "spec.support"

local KEY, shown = secrets.KEY, secrets.shown

local function project(files) return secrets.project({ "PostToolUse/secrets.lua" }, files) end

describe("redaction by value, on text that is no secret,", function()
  it("leaves ordinary values, placeholders and public ids alone", function()
    local text = support.read(support.root .. "/spec/fixtures/secrets/ordinary.txt")
    local app = project { [".env"] = text, [".env.example"] = "KEY=" .. KEY, ["node_modules/a/.env"] = "KEY=" .. KEY }
    assert.equal(text .. KEY, shown(app, text .. KEY))
  end)

  for name, source in pairs {
    ["src/secrets.py"] = [[
      password = os.getenv("DB_PASSWORD")
      def connect(password: str, client_secret: Optional[str] = None): return open(password=self.password2)
      URL = f"postgres://{self.user}:{self.db_pw}@db"
      BAD_PASSWORD = "The password is wrong"]],
    ["src/Secrets.ts"] = [[
      export const dbPassword = process.env.DB_PASSWORD!, apiKey = createHmacSha256Key(seed);
      enum Names { DB_PASSWORD = "prod/db/password" }]],
    ["prod.tfvars"] = 'db_password = var.db_password\npassword_version = "2024-01-a"',
    ["secrets.yaml"] = [[
      db_password: !vault |
      ftp_password: *shared_login1
      smtp_password: ENC[AES256_GCM,data:abc]
      ldap_password: vault:kv/data/ldap#value
      passwordSecretRef: db-login-01
      existingSecret: db-login-03
      imagePullSecret: registry-login
      passwordKey: db-login-02]],
    ["secrets.sh"] = 'PASSWORD="$DB_LOGIN_2"',
  } do
    it(
      "leaves what only refers to a secret, in " .. name,
      function() assert.equal(source, shown(project { [name] = source }, source, "cat " .. name)) end
    )
  end

  it(
    "leaves a manual's examples in other files",
    function()
      assert.equal("-a Summer2024", shown(project { ["docs/secrets.md"] = "DB_PASSWORD=Summer2024" }, "-a Summer2024"))
    end
  )

  for dotenv, text in pairs {
    ["DB_PASSWORD=${POSTGRES_PASSWORD:-postgres}"] = "USER: ${USER:-postgres} ${POSTGRES_PASSWORD:-postgres}",
    ["DB_PASSWORD=${POSTGRES_PASSWORD:?set-it-in-step-2}"] = "${POSTGRES_PASSWORD:?set-it-in-step-2}",
    ["DB_PASSWORD=password1"] = 'fields = ("email", "password1")',
    ["DB_PASSWORD=postgres16"] = "container postgres16 started",
    ["TEST_PASSWORD=testpass123"] = 'login("testpass123")',
    ["# password: must be at least 8 characters"] = "Error: password: must be at least 8 characters",
    ["PORT=80 # password: ask the team"] = "password: ask again",
    ["PASSWORD_RESET_FROM=noreply@example.com"] = "From: noreply@example.com",
    ["PASSWORD_RESET_SUBJECT=Reset it now"] = "PASSWORD_RESET_SUBJECT=Reset it now",
    ["SESSION_SECRET=keyboard cat"] = "SESSION_SECRET=keyboard cat",
  } do
    it(
      ("learns nothing to replace in %q"):format(text),
      function() assert.equal(text, shown(project { [".env"] = dotenv }, text)) end
    )
  end

  it("replaces a password that is also the name of a user or a database only where it stands as a password", function()
    for _, dotenv in ipairs {
      "DB=postgres://web3shop:web3shop@localhost/app",
      "DB=postgres://app:web3shop@localhost/web3shop_dev",
      "POSTGRES_PASSWORD=web3shop\nPOSTGRES_DB=web3shop",
    } do
      local app = project { [".env"] = dotenv }
      assert.equal("from web3shop.models import Order", shown(app, "from web3shop.models import Order"))
      assert.matches("^pg://app:%[redacted [%u_]+%]@db$", shown(app, "pg://app:web3shop@db"))
    end
  end)

  it("does the same for a password that is the name of the project", function()
    local app = project { ["web3shop/.env"] = "DB_PASSWORD=web3shop" }
    app.env.CLAUDE_PROJECT_DIR = app:path "web3shop"
    assert.equal("import web3shop", shown(app, "import web3shop"))
    assert.equal("DB_PASSWORD=[redacted DB_PASSWORD]", shown(app, "DB_PASSWORD=web3shop"))
  end)

  it("takes nothing from an example of a secret file", function()
    local app = project { ["secrets.example.yml"] = "key: " .. KEY, ["secrets/sample.json"] = '"key": "' .. KEY .. '"' }
    assert.equal(KEY, shown(app, KEY))
  end)
end)
