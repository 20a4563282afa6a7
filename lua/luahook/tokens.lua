-- Credentials that announce themselves by their form. `hook.secrets` redacts them, and the guard asks before they are
-- written. Each is a kind, then a regex in three parts: a fixed-length start, plain text to search for, and the rest.

-- Test fixtures spell out the alphabet where a real token is random.
local NO_FIXTURE = [[(?![\w-]{0,16}?(?i:abcdefghij))]]

-- stylua: ignore
local tokens = {
  { "AWS key",       "A[KS]", "IA",          [[[A-Z0-9]{16}\b]] },
  { "GitHub token",  "",      "gh",          "[pousr]_[A-Za-z0-9]{36,}+" },
  { "GitHub token",  "",      "github_pat_", [[\w{50,}+]] },
  { "GitLab token",  "",      "glpat-",      [[[\w-]{20,}+(?:\.[\w-]++)*+]] },
  { "API key",       "",      "sk-",         [[(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}+|[A-Za-z0-9]{32,}+)]] },
  { "Stripe key",    "[sr]",  "k_live_",     "[A-Za-z0-9]{20,}+" },
  { "Slack token",   "",      "xox",         [[[abeprs]-\d[\w-]{15,}+]] },
  { "Google key",    "",      "AIza",        [[[\w-]{35}]] },
  { "package token", "",      "npm_",        "[A-Za-z0-9]{36,}+" },
  { "package token", "",      "pypi-AgE",    [[[\w-]{40,}+]] },
}

for _, token in ipairs(tokens) do
  token[4] = NO_FIXTURE .. token[4]
end

return tokens
