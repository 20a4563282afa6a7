// The Responses API, as far as Codex CLI needs it. A call whose input is a string is a freeform tool's (apply_patch).
function itemOf({ id, name, namespace, input, text }) {
  if (!name) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id: id, name, input };
  return { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

export const responsesApi = {
  route: /^\/v1\/responses$/,
  offersTools: body => body.tools?.length || body.input.some(item => item.type === 'additional_tools'),
  answer(reply, blocks, { id }) {
    const response = { id: `resp_${id}`, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } };
    reply.event({ type: 'response.created', response });
    for (const block of blocks) reply.event({ type: 'response.output_item.done', item: itemOf(block) });
    reply.event({ type: 'response.completed', response });
  },
};
