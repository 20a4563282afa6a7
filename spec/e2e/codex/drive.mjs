// Started by ./run inside the network namespace: runs one session and prints the result.
import { startModel } from '../driver/model.mjs';
import { project, report, runClient, seedHome, steps } from '../driver/session.mjs';
import { responsesApi } from './mock.mjs';

const mock = await startModel(steps, responsesApi);
seedHome('.codex/config.toml', `model = "gpt-5.5"
model_provider = "mock"
analytics.enabled = false
features.plugins = false
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`);
const provider = `{name="mock", base_url="${mock.url}/v1", env_key="MOCK_KEY", request_max_retries=0, stream_max_retries=0}`;
const run = await runClient(['exec', '--json', '--skip-git-repo-check', '-c', `model_providers.mock=${provider}`],
  { MOCK_KEY: 'made-up-key' });

const textOf = content => typeof content === 'string' ? content : (content ?? []).map(part => part.text).join('\n');
const sent = mock.requests.flatMap(request => request.input).filter(item => item.role !== 'assistant');
report(run, mock, {
  tools: mock.calls.map(({ id, name, input }) => {
    const result = sent.find(item => item.call_id === id && 'output' in item);
    return { name, input, text: result ? textOf(result.output) : null, reached_model: !!result };
  }),
  notices: run.stream.filter(line => line.item?.type === 'error').map(line => line.item.message),
  model_text: [...new Set(sent.map(item => textOf(item.content ?? item.output)))].filter(Boolean),
});
