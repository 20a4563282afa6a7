// Started by ./manage inside the network namespace: runs the client with no session, and prints the result.
import { report, runClient } from '../driver/session.mjs';

const run = await runClient([], { ANTHROPIC_API_KEY: 'made-up-key', DISABLE_AUTOUPDATER: '1' });
report(run, { requests: [], unplayed: [] }, { stdout: run.stdout });
