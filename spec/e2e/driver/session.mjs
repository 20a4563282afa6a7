// What every driver does: read the command line, make a throw-away HOME, run the client, print the report.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const { values: options, positionals: [client, folder, prompt, script, ...extraFlags] } = parseArgs({
  allowPositionals: true,
  options: {
    keep: { type: 'string' },
    timeout: { type: 'string', default: '60' },
    folder: { type: 'string', default: '.' },
    user: { type: 'string' },
  } });
if (script === undefined) {
  console.error('usage: run [--keep DIR] [--timeout SECONDS] [--folder DIR] [--user NAME] PROJECT PROMPT STEPS [-- FLAGS...]');
  process.exit(64);
}

export const project = fs.realpathSync(folder);
export const steps = JSON.parse(script.trimStart().startsWith('[') ? script : fs.readFileSync(script, 'utf8'),
  (_, value) => typeof value === 'string' ? value.replaceAll('{{project}}', () => project) : value);
export const work = options.keep ? path.resolve(options.keep) : fs.mkdtempSync(path.join(os.tmpdir(), 'real-client-'));
export const home = path.join(work, 'home');
const tmp = path.join(work, 'tmp');
for (const directory of [home, tmp]) fs.mkdirSync(directory, { recursive: true });

// Writes a file below HOME, unless a kept HOME has it already.
export function seedHome(name, text) {
  const file = path.join(home, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!fs.existsSync(file)) fs.writeFileSync(file, text);
}

// Gives the project and the kept folder to `user`, with a copy of the client: the cache may be out of their reach.
function handOverTo(user) {
  const id = flag => Number(execFileSync('id', [flag, user]));
  const [uid, gid] = [id('-u'), id('-g')];
  execFileSync('chown', ['-R', `${uid}:${gid}`, project, work]);
  const program = path.join(work, path.basename(client));
  fs.copyFileSync(client, program, fs.constants.COPYFILE_FICLONE);
  return { program, uid, gid };
}

// Starts the client in the project, with no environment but the basics and `env`.
export function startClient(flags, env, stdio = 'pipe') {
  const { program, uid, gid } = options.user ? handOverTo(options.user) : { program: client };
  return spawn(program, [...flags, ...extraFlags], {
    cwd: path.resolve(project, options.folder), stdio, uid, gid, timeout: options.timeout * 1000, killSignal: 'SIGKILL',
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: tmp, SHELL: '/bin/bash', LANG: 'C.UTF-8', ...env } });
}

// Runs one session, with the prompt on stdin. `stream` is the lines of stdout that are JSON objects.
export async function runClient(flags, env) {
  const child = startClient(flags, env);
  let stdout = '', stderr = '';
  child.stdout.setEncoding('utf8').on('data', text => stdout += text);
  child.stderr.setEncoding('utf8').on('data', text => stderr += text);
  child.stdin.on('error', () => {}).end(prompt);
  const [exit, signal] = await new Promise(done => child.on('close', (...status) => done(status)));
  const stream = stdout.split('\n').filter(line => line.startsWith('{')).map(line => JSON.parse(line));
  return { exit, signal, stdout, stderr, stream };
}

// Prints the fields that every report has, then the client's own, and exits.
export function report({ exit, signal, stdout, stderr }, mock, fields) {
  if (options.keep) {
    fs.writeFileSync(path.join(work, 'requests.json'), JSON.stringify(mock.requests, null, 1));
    fs.writeFileSync(path.join(work, 'stream.jsonl'), stdout);
  } else fs.rmSync(work, { recursive: true, force: true });
  const whole = { exit, signal, stderr, requests: mock.requests.length, unplayed_steps: mock.unplayed.length, ...fields };
  process.stdout.write(JSON.stringify(whole, null, 2) + '\n', () => process.exit(0));
}
