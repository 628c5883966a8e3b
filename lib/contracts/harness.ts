import type { LanguageModelV3 } from '@ai-sdk/provider'
import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import type { StopReason } from '@/lib/domain/trial/execution'
import type { Awaitable } from './awaitable'

export interface Tool {
  name: string
  description: string
  /** A JSON Schema. */
  parameters: Record<string, unknown>
}

export const REASONING_LEVELS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const
export type ReasoningLevel = (typeof REASONING_LEVELS)[number]

export interface ModelRequest {
  /** The whole conversation, in OpenAI's chat shape. */
  messages: readonly Message[]
  tools?: readonly Tool[]
  toolChoice?: 'auto' | 'none' | 'required' | { name: string }
  /** Asks for a reply in JSON: any at all, or one that fits this JSON Schema. */
  json?: true | Record<string, unknown>
  /** In place of the Agent's own, as are `maxOutputTokens` and `reasoning`. */
  temperature?: number
  maxOutputTokens?: number
  reasoning?: ReasoningLevel
  topP?: number
  stopSequences?: readonly string[]
}

export interface ModelReply {
  text: string
  toolCalls: ToolCall[]
  finishReason: string | null
  /** The reply as a message, to add to the conversation. */
  message: Message
}

/** The Agent's model. Every call is recorded, retried where that may help, and held to the limits. */
export interface HarnessAgent {
  readonly name: string
  readonly model: string | null
  /** The Environment's, the eval's and the Agent's own instructions, joined. */
  readonly instructions: string
  /** Throws at a limit, a full context or a blocked request. Let that pass: the Trial is scored as it stands. */
  complete(request: ModelRequest): Promise<ModelReply>
  /** The same model for AI SDK 6 or 7: hand it to `generateText`, `streamText` or `ToolLoopAgent` as `model`. */
  readonly languageModel: LanguageModelV3
  /**
   * For a client of your own: a `fetch` that records its model calls and holds them to the limits. Under
   * `trialbook run` the global `fetch` does the same.
   */
  readonly fetch: typeof fetch
}

/** An action as a tool of AI SDK 6. Its result is the observation, or the error, as text. */
export interface AiSdkTool {
  description: string
  inputSchema: {
    '~standard': {
      version: 1
      vendor: string
      validate(value: unknown): { value: unknown }
      jsonSchema: Record<'input' | 'output', () => Record<string, unknown>>
    }
  }
  execute(input: unknown, options: { toolCallId: string }): Promise<string>
}

/** An unknown action, or arguments that do not fit, give an error, and the episode goes on. */
export type StepResult<Observation = unknown> =
  { observation: Observation; error: null } | { observation: null; error: string }

/** The Environment as an Agent may know it: observations, and whether the episode is over. */
export interface HarnessEnvironment<Observation = unknown> {
  /** The actions, ready to offer to a model. */
  readonly tools: readonly Tool[]
  /** The same for AI SDK 6, to hand over as `tools`. Each takes its step when it is called. */
  readonly aiSdkTools: Record<string, AiSdkTool>
  /** The latest observation. */
  readonly observation: Observation
  readonly done: boolean
  /** Throws once the episode is over. Let that pass: the Trial is scored as it stands. */
  step(action: string, args?: Record<string, unknown>): Promise<StepResult<Observation>>
  /** Takes the step that a model asked for, and gives the tool message that answers it. */
  answer(call: ToolCall): Promise<Message>
}

export interface HarnessContext<Observation = unknown> {
  /** The first observation. Without an Environment, that is the Task's input. The Agent's `prompt` has shaped it. */
  input: Observation
  agent: HarnessAgent
  environment: HarnessEnvironment<Observation>
  /** An empty folder, made on first use. The files that you leave in it are kept as artifacts under `agent/`. */
  readonly artifactsDirectory: string
  /** Aborts when time is up or the Job is cancelled. */
  signal: AbortSignal
}

export interface HarnessResult {
  /** The Agent's final answer, which Verifiers get as JSON. */
  output?: unknown
  /** The Harness's account of the ending. Where Trialbook saw otherwise, what it saw is recorded. */
  metadata?: {
    /** Without one, the Trial has no stop reason unless a limit or its last model call stopped it. */
    stop_reason?: StopReason
    terminated?: boolean
    truncated?: boolean
    turns?: number
    total_reward?: number
  }
  /** A transcript that the Harness kept itself, in any provider's shape. It is stored if no call was recorded. */
  messages?: readonly unknown[]
  /** The whole execution's `input_tokens`, `cached_input_tokens`, `output_tokens` and `cost_usd`, or a provider's own object. */
  usage?: object
  /** Names a trace in another system. It is kept with the receipt, and nothing is uploaded. */
  trace_id?: string
}

/** Your own agent loop. Returning a string is short for `{ output }`. */
export type Harness<Observation = unknown> = (
  context: HarnessContext<Observation>,
) => Awaitable<HarnessResult | string | void>

export interface HttpHarnessOptions<Shared = unknown> {
  /** Where each Task is posted. A function gets what the eval's `setup` returned. It enters no pin. */
  url: string | ((shared: Shared) => string)
  /** The environment variable that holds a key, which is sent as `Authorization: Bearer KEY`. */
  keyVariable?: string
  /** More headers, each with the environment variable that holds its value. */
  headerVariables?: Record<string, string>
}
