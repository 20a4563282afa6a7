-- Credentials in text that is being written. Only forms that announce themselves are looked for.
local hook = require "luahook"

local FORMS = {
  [[-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,40}[A-Za-z0-9+/]{3}]],
  [[\bA[KS]IA[A-Z0-9]{16}\b]], -- AWS
  [[\bgh[pousr]_[A-Za-z0-9]{36}]], -- GitHub
  [[\bgithub_pat_\w{50}]],
  [[\bglpat-[\w-]{20}]], -- GitLab
  [[\bsk-(?:ant|proj|svcacct)-[\w-]{32}]], -- Anthropic, OpenAI
  [[\bsk-[A-Za-z0-9]{40}]],
  [[\b[sr]k_live_[A-Za-z0-9]{20}]], -- Stripe
  [[\bxox[abprs]-\d{6,20}-[A-Za-z0-9-]{10}]], -- Slack
  [[\bAIza[\w-]{35}]], -- Google
  [[\bnpm_[A-Za-z0-9]{36}]],
  [[\bpypi-AgE[\w-]{40}]],
  [[\bSG\.[\w-]{22}\.[\w-]{43}]], -- SendGrid
  [[(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["' ]{0,3}[=:]["' ]{0,3}[A-Za-z0-9+/]{40}]],
}

local forms = hook.re("(" .. table.concat(FORMS, "|") .. ")")

---@param found string
local function is_placeholder(found) return found:find "EXAMPLE" or found:lower():find "xxxxxxxx" end

---@type luahook.guard.Topic
return {
  {
    id = "secret-write",
    verdict = "ask",
    reason = "This text holds what looks like a real credential. Read it from the environment, or write a placeholder.",
    text = function(text)
      for found in forms:gmatch(text) do
        if not is_placeholder(found) then return true end
      end
    end,
  },
}
