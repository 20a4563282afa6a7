-- A subagent gets no SessionStart. This context reaches it before its first request.
return require "steering"
