// Started by ./run inside the network namespace: runs one session and prints the result.
import { messagesApi } from '../claude/mock.mjs';
import { startModel } from '../driver/model.mjs';
import { project, report, runClient, seedHome, steps } from '../driver/session.mjs';

const mock = await startModel(steps, messagesApi);
seedHome('.copilot/config.json', JSON.stringify({ trustedFolders: [project] }));
const run = await runClient(['--output-format', 'json', '--no-auto-update'], {
  COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_PROVIDER_BASE_URL: mock.url,
  COPILOT_PROVIDER_API_KEY: 'made-up-key', COPILOT_MODEL: 'claude-sonnet-4.5' });

report(run, mock, {
  notices: run.stream.filter(line => line.type === 'session.warning').map(line => line.data.message),
});
