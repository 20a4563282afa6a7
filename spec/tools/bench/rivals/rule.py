# The one-rule hook of the benchmark, in Python.
import json
import sys

if "rm -rf" in json.load(sys.stdin)["tool_input"].get("command", ""):
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "No."}
    print(json.dumps({"hookSpecificOutput": decision}))
