// Started by ./run inside the network namespace: runs one session and prints the result.
import { startModel } from '../driver/model.mjs';
import { project, report, runClient, seedHome, steps } from '../driver/session.mjs';
import { geminiApi } from './mock.mjs';

const mock = await startModel(steps, geminiApi);
seedHome('.gemini/settings.json', JSON.stringify({
  security: { auth: { selectedType: 'gemini-api-key' } }, privacy: { usageStatisticsEnabled: false } }));
seedHome('.gemini/trustedFolders.json', JSON.stringify({ [project]: 'TRUST_FOLDER' }));
// Naming a model keeps the client from asking one which to use.
const run = await runClient(['--output-format', 'stream-json', '--model', 'gemini-2.5-pro'],
  { GEMINI_API_KEY: 'made-up-key', GOOGLE_GEMINI_BASE_URL: mock.url, GEMINI_CLI_NO_RELAUNCH: 'true' });

const textOf = ({ text, functionResponse }) => text ?? Object.values(functionResponse?.response ?? {}).join('\n');
const sent = mock.requests.flatMap(request => request.contents).filter(turn => turn.role !== 'model').flatMap(turn => turn.parts);
report(run, mock, {
  tools: mock.calls.map(({ id, name, input }) => {
    const result = sent.find(part => part.functionResponse?.id?.endsWith(id));
    return { name, input, text: result ? textOf(result) : null, reached_model: !!result };
  }),
  notices: run.stream.filter(line => line.type === 'error').map(line => line.message),
  model_text: [...new Set(sent.map(textOf))],
});
