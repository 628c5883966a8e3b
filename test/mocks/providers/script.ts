export type ProtocolName = 'chat' | 'responses' | 'anthropic' | 'gemini'

/** What a request says, whatever its protocol. */
export interface Conversation {
  protocol: ProtocolName
  model: string
  stream: boolean
  system: string[]
  userTexts: string[]
  assistantTexts: string[]
  /** Images and documents, each as a URL. Inline ones are `data:` URLs. */
  media: string[]
  toolResults: { name: string; output: string }[]
  tools: { name: string; schema: unknown }[]
  /** The JSON schema that the answer was asked to fit. */
  schema?: unknown
}

/** `args` as text is sent as it is, so it can be broken JSON on OpenAI's protocols. */
export type Part = { reasoning: string } | { text: string } | { call: string; args: object | string }

/** `input` includes `cached` and `cacheWrite`, and `output` includes `reasoning`. */
export interface Usage {
  input: number
  output: number
  cached?: number
  cacheWrite?: number
  reasoning?: number
}

export interface Turn {
  parts?: Part[]
  /** `USAGE` by default. Null sends none, except on Anthropic, which always does. */
  usage?: Usage | null
  /** Only Anthropic pauses. The other protocols end such a turn as usual. */
  ending?: 'cut-off' | 'refusal' | 'filtered' | 'pause'
  /** Sent in the provider's own envelope, unless `body` is given. */
  error?: {
    status: number
    message?: string
    code?: string
    headers?: Record<string, string>
    body?: unknown
  }
  /** The wait before the reply starts. Infinity never answers. */
  delayMs?: number
  /** What happens halfway through the reply. `error-event` needs a stream. */
  breaks?: 'hang-up' | 'early-end' | 'stall' | 'error-event'
}

export type Script = (conversation: Conversation) => Turn | Promise<Turn>

export const USAGE: Usage = { input: 1000, cached: 400, output: 100, reasoning: 30 }

/** Calls the first tool twice at once, thinking before each call, and then repeats the question and results. */
export function weatherEpisode({ userTexts, tools, toolResults }: Conversation): Turn {
  if (tools[0] && toolResults.length === 0) {
    return {
      parts: [
        { reasoning: 'Lima comes first.' },
        { text: 'Let me look.' },
        { call: tools[0].name, args: { city: 'Lima' } },
        { reasoning: 'Oslo comes next.' },
        { call: tools[0].name, args: { city: 'Oslo' } },
      ],
    }
  }
  const text = [userTexts[0], ...toolResults.map(({ output }) => output)].join(' | ')
  return { parts: [{ reasoning: 'I have both.' }, { text }] }
}
