// Started by ./terminal inside the network namespace: gives the terminal to an interactive session, and keeps
// model.json up to date with what the model has been told.
import fs from 'node:fs';
import path from 'node:path';
import { startModel } from '../driver/model.mjs';
import { project, seedHome, startClient, steps, work } from '../driver/session.mjs';
import { apiKey, blocksSent, environmentFor, messagesApi, textOf } from './mock.mjs';

function publish({ requests, calls, turnsEnded }) {
  const turns = requests.filter(messagesApi.offersTools);
  const sent = blocksSent(turns);
  const tools = calls.map(({ id, name, input }) => {
    const result = sent.find(block => block.tool_use_id === id);
    return { name, input, text: result && textOf(result), is_error: result && !!result.is_error };
  });
  const told = [...new Set(sent.map(textOf))].join('\n');
  const file = path.join(work, 'model.json');
  fs.writeFileSync(path.join(work, 'requests.json'), JSON.stringify(requests));
  // The spec reads the file at any moment, so it is replaced whole.
  fs.writeFileSync(`${file}.new`, JSON.stringify({ requests: turns.length, turns_ended: turnsEnded, tools, told }));
  fs.renameSync(`${file}.new`, file);
}

// The answers of a user who has been through the first start. A dialog that a hook's registration causes still shows.
seedHome('.claude.json', JSON.stringify({
  hasCompletedOnboarding: true,
  bypassPermissionsModeAccepted: true,
  customApiKeyResponses: { approved: [apiKey] },
  projects: { [project]: { hasTrustDialogAccepted: true } },
}));

const mock = await startModel(steps, messagesApi, publish);
publish(mock);
const client = startClient(['--debug-file', path.join(work, 'debug.log')],
  { ...environmentFor(mock), TERM: 'tmux-256color' }, 'inherit');
process.on('SIGHUP', () => client.kill('SIGKILL'));
client.on('exit', status => process.exit(status ?? 1));
