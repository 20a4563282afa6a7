# The one-rule hook of the benchmark, in bash with jq.
command=$(jq -r '.tool_input.command // ""')
if [[ $command == *"rm -rf"* ]]; then
  echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No."}}'
fi
