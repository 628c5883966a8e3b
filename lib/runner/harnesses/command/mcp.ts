import type { IncomingMessage, ServerResponse } from 'node:http'
import { type CallToolResult, createMcpHandler, Server } from '@modelcontextprotocol/server'
import type { StepResult, Tool } from '@/lib/contracts/harness'
import { stringifyJson } from '@/lib/values/json'

const RESET: Tool = {
  name: 'reset',
  description: 'Get the first observation. It works only before the first action.',
  parameters: { type: 'object', properties: {} },
}

interface Exchange {
  gateway: {
    reset(): StepResult
    step(action: string, args: unknown): Promise<StepResult>
    explain(error: unknown): Error
  }
  tools: readonly Tool[]
  request: IncomingMessage
  body: unknown
  response: ServerResponse
}

/** Not `McpServer`, which would turn away arguments that do not fit before they were recorded as a step. */
function createServer({ gateway, tools }: Exchange): Server {
  const offersReset = !tools.some(({ name }) => name === RESET.name)
  const server = new Server({ name: 'trialbook', version: '1' }, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', () => ({
    tools: [...(offersReset ? [RESET] : []), ...tools].map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: 'object' as const },
    })),
  }))
  server.setRequestHandler('tools/call', async ({ params }): Promise<CallToolResult> => {
    try {
      const isReset = offersReset && params.name === RESET.name
      const observed = isReset ? gateway.reset() : await gateway.step(params.name, params.arguments ?? {})
      return { content: [{ type: 'text', text: stringifyJson(observed) }], isError: observed.error !== null }
    } catch (error) {
      return { content: [{ type: 'text', text: gateway.explain(error).message }], isError: true }
    }
  })
  return server
}

/** Serves one request of MCP's streamable HTTP, where each action of the Environment is a tool. */
export async function serveMcp(exchange: Exchange): Promise<void> {
  const { request, body, response } = exchange
  const handler = createMcpHandler(() => createServer(exchange))
  response.on('close', () => void handler.close())
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ])
  const reply = await handler.fetch(new Request('http://127.0.0.1/mcp', { method: 'POST', headers }), {
    parsedBody: body,
  })
  response.writeHead(reply.status, Object.fromEntries(reply.headers))
  const sink = new WritableStream({ write: (bytes) => void response.write(bytes) })
  // It breaks off only when the client has gone.
  await reply.body?.pipeTo(sink).catch(() => {})
  response.end()
}
