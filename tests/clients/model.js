// A model that follows a script. Each step is a tool call, {tool, input}, or the end of a turn, {}.
// A step with `isFull` reports a full context window, which makes the client compact the conversation.
import { once } from 'node:events';
import http from 'node:http';
import { text as readAll } from 'node:stream/consumers';

const FULL = 990_000;

/** The events of one streamed answer, in each API's dialect. */
const dialects = {
  *messages({ tool, input, words, id, used }) {
    const usage = { input_tokens: used, output_tokens: 1 };
    yield {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage },
    };
    const [block, delta] = tool
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: words },
        ];
    yield { type: 'content_block_start', index: 0, content_block: block };
    yield { type: 'content_block_delta', index: 0, delta };
    yield { type: 'content_block_stop', index: 0 };
    yield { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage };
    yield { type: 'message_stop' };
  },
  *responses({ tool, namespace, input, words, id, used }) {
    let item = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: words }] };
    if (typeof input === 'string') item = { type: 'custom_tool_call', call_id: id, name: tool, input };
    else if (tool)
      item = { type: 'function_call', call_id: id, name: tool, namespace, arguments: JSON.stringify(input) };
    yield { type: 'response.created', response: { id } };
    yield { type: 'response.output_item.done', item };
    const usage = { input_tokens: used, output_tokens: 1, total_tokens: used + 1 };
    yield { type: 'response.completed', response: { id, usage } };
  },
  *chat({ tool, input, words, id, used }) {
    const call = { index: 0, id, type: 'function', function: { name: tool, arguments: JSON.stringify(input) } };
    const delta = { role: 'assistant', ...(tool ? { tool_calls: [call] } : { content: words }) };
    const head = { id, object: 'chat.completion.chunk', model: 'mock' };
    yield { ...head, choices: [{ index: 0, delta }] };
    const usage = { prompt_tokens: used, completion_tokens: 1, total_tokens: used + 1 };
    yield { ...head, choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }], usage };
    yield '[DONE]';
  },
  *gemini({ tool, input, words, used }) {
    const part = tool ? { functionCall: { name: tool, args: input } } : { text: words };
    yield {
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: used, totalTokenCount: used + 1 },
    };
  },
};

/** `requests` fills with the text of each request that a step answers, and `summaries` with their number so far. */
export async function serveModel({ dialect, compaction }, script) {
  const [requests, summaries] = [[], []];
  let answers = 0;
  const server = http.createServer(async (request, response) => {
    const body = await readAll(request);
    const isStreamed = request.url.includes(':streamGenerateContent') || /"stream": ?true/.test(body);
    if (!isStreamed) return response.writeHead(404).end('{}');

    let step = {};
    if (compaction && body.includes(compaction)) summaries.push(requests.length);
    // A request that offers no tool is an errand of the client's own, such as a title.
    else if (JSON.parse(body).tools?.length) step = script[requests.push(body) - 1] ?? {};
    const answer = {
      ...step,
      words: '<summary>Nothing more.</summary>',
      id: `mock_${++answers}`,
      used: step.isFull ? FULL : 10,
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of dialects[dialect](answer)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, summaries, close };
}
