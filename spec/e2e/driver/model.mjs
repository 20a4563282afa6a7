// A scripted model on loopback. Each request that offers tools takes the next step; side requests
// (titles and the like), and any after the last step, are answered "Done."
import http from 'node:http';

// `api.route` matches the paths that it serves. `api.offersTools(body)` tells a turn from a side request.
// `api.answer(reply, blocks, request)` writes one step, whose tool calls have been given an `id`.
// `onRequest(model)` is called for each request, before the client has the answer.
export async function startModel(steps, api, onRequest = () => {}) {
  const requests = [], calls = [], unplayed = [...steps];
  const model = { requests, calls, unplayed, turnsEnded: 0 };

  function identify(block) {
    if (!block.name) return block;
    const call = { input: {}, ...block, id: `toolu_${process.pid}_${calls.length}` };
    calls.push(call);
    return call;
  }

  const server = http.createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const reply = replyTo(response), path = request.url.split('?')[0];
    if (request.method !== 'POST' || !api.route.test(path)) return reply.fail(404);
    const body = JSON.parse(Buffer.concat(chunks));
    requests.push(body);
    const step = (api.offersTools(body) && unplayed.shift()) || { text: 'Done.' };
    const blocks = [step].flat().map(identify);
    if (api.offersTools(body) && !blocks.some(block => block.name)) model.turnsEnded++;
    onRequest(model);
    if (step.status) return reply.fail(step.status);
    api.answer(reply, blocks, { body, path, id: `${process.pid}_${requests.length}` });
    response.end();
  });
  await new Promise(done => server.listen(0, '127.0.0.1', done));
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}

function replyTo(response) {
  const json = (value, status = 200) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  return {
    json,
    fail: status => json({ type: 'error', error: { type: 'api_error', message: `mock ${status}` } }, status),
    // One server-sent event, named after its `type` where it has one.
    event(value) {
      if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(`${value.type ? `event: ${value.type}\n` : ''}data: ${JSON.stringify(value)}\n\n`);
    },
  };
}
