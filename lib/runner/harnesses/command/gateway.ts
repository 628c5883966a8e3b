import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { z } from 'zod'
import type { HarnessContext, StepResult } from '@/lib/contracts/harness'
import type { ModelStop } from '@/lib/domain/trial/model-stop'
import { toText } from '@/lib/values/json'
import { type Episode, EpisodeOver } from '../../execution/episode'
import type { Ask } from '../../execution/harness-agent'
import type { RecordedEnvironment } from '../../execution/recorded-environment'
import { blame, ExecutionFailure } from '../../failure'
import { ModelFailure, ModelStopped } from '../../models/model'
import { ChatEndpoint } from './chat-endpoint'
import { GatewayError, parseBody, readBody, sendError, sendJson } from './http-messages'
import type { Access } from './variables'

const ROUTES = 'POST /reset, /step, /answer, /mcp and /v1/chat/completions, and GET /v1/models'

/** The codes that clients know, so that a program can recover, say by shortening its history. */
const ERROR_CODES: Record<ModelStop, string> = {
  max_context: 'context_length_exceeded',
  max_output_tokens: 'max_tokens_exceeded',
  refusal: 'content_filter',
  malformed_tool_call: 'tool_use_failed',
}

const stepSchema = z.strictObject({
  action: z.string(),
  arguments: z.unknown().default({}),
  tool_call_id: z.string().optional(),
})
const answerSchema = z.strictObject({ output: z.custom((value) => value !== undefined, 'is missing') })

export interface GatewayOptions {
  context: HarnessContext
  episode: Episode
  environment: RecordedEnvironment
  ask: Ask
}

type Observed = StepResult & { done: boolean }

/** The loopback server through which one execution's program reaches its Environment and its model. */
export class Gateway {
  answer: { output: unknown } | null = null
  /** Why the latest model call was refused, which is then the likely cause of a crash. */
  refusal: ExecutionFailure | null = null
  toldEpisodeOver = false
  wasReached = false
  private hasStepped = false
  private readonly token = randomBytes(24).toString('hex')
  private readonly chat: ChatEndpoint
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => sendError(response, this.explain(error)))
  })

  constructor(private readonly options: GatewayOptions) {
    this.chat = new ChatEndpoint(options.ask)
    // A client that kept its connection while it thought must not find it closed.
    this.server.keepAliveTimeout = 0
  }

  async open(): Promise<Access> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    return { url: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`, token: this.token }
  }

  close(): void {
    this.server.close().closeAllConnections()
  }

  /** The Environment was reset before the program began. A second start would be a second attempt. */
  reset(): Observed {
    if (this.hasStepped)
      throw new GatewayError(409, 'An execution has one episode, and cannot be reset after a step.')
    return { observation: this.options.context.input, error: null, done: this.options.episode.done }
  }

  async step(action: string, args: unknown, toolCallId?: string): Promise<Observed> {
    this.hasStepped = true
    const result = await this.options.environment.stepInOrder(action, toText(args), toolCallId)
    return { ...result, done: this.options.episode.done }
  }

  /** What the program is told of an error. The Environment's own may speak of its hidden state. */
  explain(error: unknown): GatewayError {
    const { episode } = this.options
    if (error instanceof GatewayError) return error
    if (error instanceof ModelFailure) {
      if (error.code !== 'invalid_request') return new GatewayError(502, error.message)
      this.refusal = error
      if (error instanceof ModelStopped) return new GatewayError(400, error.message, ERROR_CODES[error.stop])
      return new GatewayError(Math.max(error.httpStatus ?? 0, 400), error.message)
    }
    if (!(error instanceof EpisodeOver) && !episode.signal.aborted) {
      episode.fail(blame('internal', 'Trialbook failed', error))
    }
    this.toldEpisodeOver = true
    return new GatewayError(
      410,
      `The episode is over${episode.limitReached ? `: ${episode.limitReached}` : ''}.`,
    )
  }

  private isAuthorized({ headers }: IncomingMessage): boolean {
    const given = Buffer.from(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '')
    return given.length === this.token.length && timingSafeEqual(given, Buffer.from(this.token))
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.isAuthorized(request)) {
      throw new GatewayError(401, 'Send "Authorization: Bearer" with the value of TRIALBOOK_EXECUTION_TOKEN.')
    }
    this.wasReached = true
    const { agent, environment } = this.options.context
    const route = `${request.method} ${request.url?.split('?')[0]}`
    const body = await readBody(request)
    switch (route) {
      case 'POST /reset':
        return sendJson(response, this.reset())
      case 'POST /step': {
        const { action, arguments: args, tool_call_id } = parseBody(stepSchema, body)
        return sendJson(response, await this.step(action, args, tool_call_id))
      }
      case 'POST /answer':
        this.answer = parseBody(answerSchema, body)
        return sendJson(response, {})
      case 'POST /mcp': {
        const { serveMcp } = await import('./mcp')
        return serveMcp({ gateway: this, tools: environment.tools, request, body, response })
      }
      case 'POST /v1/chat/completions':
        await this.chat.serve(body, response)
        this.refusal = null
        return
      case 'GET /v1/models': {
        const data = agent.model
          ? [{ id: agent.model, object: 'model', created: 0, owned_by: 'trialbook' }]
          : []
        return sendJson(response, { object: 'list', data })
      }
      default:
        throw this.refuseRoute(route)
    }
  }

  private refuseRoute(route: string): GatewayError {
    if (route.endsWith(' /mcp'))
      return new GatewayError(405, 'MCP is served without sessions, by POST alone.')
    const problem = `Trialbook does not serve ${route}. It serves ${ROUTES}.`
    if (route.includes(' /v1/')) this.refusal = new ExecutionFailure('configuration', problem)
    return new GatewayError(404, problem)
  }
}
