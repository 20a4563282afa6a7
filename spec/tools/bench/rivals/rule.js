// The one-rule hook of the benchmark, in Node.
const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));
if (event.tool_input.command?.includes('rm -rf')) {
  const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' };
  console.log(JSON.stringify({ hookSpecificOutput: decision }));
}
