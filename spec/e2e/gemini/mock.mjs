// The Gemini API, as far as Gemini CLI needs it.
const partOf = ({ id, name, input, text }) => name ? { functionCall: { id, name, args: input } } : { text };

export const geminiApi = {
  route: /:(streamG|g)enerateContent$/,
  offersTools: body => body.tools?.some(tool => tool.functionDeclarations?.length),
  answer(reply, blocks, { path }) {
    const send = path.includes(':stream') ? reply.event : reply.json;
    send({
      candidates: [{ content: { role: 'model', parts: blocks.map(partOf) }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 },
    });
  },
};
