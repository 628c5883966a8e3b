import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { z } from 'zod'
import type { HarnessContext, StepResult } from '@/lib/contracts/harness'
import type { ModelStop } from '@/lib/domain/trial/model-stop'
import { toText } from '@/lib/values/json'
import { type Episode, EpisodeOver } from '../../execution/episode'
import type { RecordedEnvironment } from '../../execution/recorded-environment'
import { blame, ExecutionFailure } from '../../failure'
import { ModelFailure, ModelStopped } from '../../models/model'
import { KEY_HEADERS } from '../../models/providers'
import {
  GatewayError,
  parseBody,
  readBody,
  sendError,
  sendJson,
  sendReply,
  signalOfHangUp,
  withKeepAlive,
} from './http-messages'
import { ModelProxy, type ProgramModels } from './model-proxy'
import type { Access } from './variables'

const ROUTES =
  "POST /reset, /step, /answer and /mcp, GET /v1/models, and OpenAI's, Anthropic's and Gemini's model calls, token counts and embeddings"

/** For a translated call: the codes that clients know, so that a program can recover, say by shortening its history. */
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
  models: ProgramModels
}

type Observed = StepResult & { done: boolean }

/** The loopback server through which one execution's program reaches its Environment and its model. */
export class Gateway {
  answer: { output: unknown } | null = null
  /** Names an API that was asked for since the latest model call and is not served, the likely cause of a crash. */
  unserved: ExecutionFailure | null = null
  toldEpisodeOver = false
  wasReached = false
  private hasStepped = false
  private readonly token = randomBytes(24).toString('hex')
  private readonly proxy: ModelProxy
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => sendError(response, this.explain(error)))
  })

  constructor(private readonly options: GatewayOptions) {
    this.proxy = new ModelProxy(options.models, options.episode.signal)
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

  private isAuthorized({ headers, url = '' }: IncomingMessage): boolean {
    const keys = [
      ...KEY_HEADERS.map((name) => headers[name]),
      new URLSearchParams(url.split('?')[1]).get('key'),
    ]
    return keys.some((key) => {
      const given = Buffer.from(toText(key).replace(/^Bearer +/i, ''))
      return given.length === this.token.length && timingSafeEqual(given, Buffer.from(this.token))
    })
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.isAuthorized(request)) {
      throw new GatewayError(401, 'Send "Authorization: Bearer" with the value of TRIALBOOK_EXECUTION_TOKEN.')
    }
    this.wasReached = true
    const { agent, environment } = this.options.context
    const { recording } = this.options.episode
    const [path = ''] = (request.url ?? '').split('?')
    const route = `${request.method} ${path}`
    const given = await readBody(request, recording)
    const call =
      request.method === 'POST' &&
      recording(() => this.proxy.read(request, path, given, signalOfHangUp(response)))
    if (call) {
      this.unserved = null
      return sendReply(response, await withKeepAlive(response, { isStream: call.wantsStream }, call.reply))
    }
    const body = given.json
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
    if (route.includes(' /v1')) this.unserved = new ExecutionFailure('configuration', problem)
    return new GatewayError(404, problem)
  }
}
