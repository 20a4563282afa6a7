return require "luahook.describe.agents"("claude codex gemini", {})
