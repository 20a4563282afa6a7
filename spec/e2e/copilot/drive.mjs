// Started by ./run inside the network namespace: runs one session and prints the result.
import { messagesApi } from '../claude/mock.mjs';
import { startModel } from '../driver/model.mjs';
import { project, report, runClient, seedHome, steps } from '../driver/session.mjs';

const mock = await startModel(steps, messagesApi);
seedHome('.copilot/config.json', JSON.stringify({ trustedFolders: [project] }));
const run = await runClient(['--output-format', 'json', '--no-auto-update'], {
  COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_PROVIDER_BASE_URL: mock.url,
  COPILOT_PROVIDER_API_KEY: 'made-up-key', COPILOT_MODEL: 'claude-sonnet-4.5' });

const blocks = (mock.requests.at(-1)?.messages ?? []).filter(message => message.role === 'user')
  .flatMap(message => message.content);
const textOf = block => block.text ?? block.content ?? block;

report(run, mock, {
  tools: mock.calls.map(({ id, name, input }) => {
    const result = blocks.find(block => block.tool_use_id === id);
    return { name, input, text: result?.content, reached_model: Boolean(result) };
  }),
  model_text: blocks.map(textOf),
  notices: run.stream.filter(line => line.type === 'session.warning').map(line => line.data.message),
});
