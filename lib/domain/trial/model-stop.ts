const MODEL_STOPS = ['max_context', 'max_output_tokens', 'refusal', 'malformed_tool_call'] as const

/** An ending that a model's own call brought about. It is the Agent's, and never the provider's failure. */
export type ModelStop = (typeof MODEL_STOPS)[number]

export function isModelStop(reason: string | null): reason is ModelStop {
  return MODEL_STOPS.some((stop) => stop === reason)
}

export function isTruncation(stop: ModelStop | null): boolean {
  return stop === 'max_context' || stop === 'max_output_tokens'
}

type Wordings = readonly (readonly [ModelStop, readonly RegExp[]])[]

function findStop(wordings: Wordings, text: string): ModelStop | null {
  return wordings.find(([, patterns]) => patterns.some((pattern) => pattern.test(text)))?.[0] ?? null
}

const FINISH_REASONS: Wordings = [
  // Mistral and Inspect; Anthropic and Bedrock
  ['max_context', [/^model_length$/, /^model_context_window_exceeded$/]],
  ['max_output_tokens', [/^(length|max_tokens|max_output_tokens)$/i]],
  [
    'refusal',
    [
      /^(content_filter|refusal$|guardrail_intervened$)/,
      /^(image_)?(safety|recitation|prohibited_content)$|^(blocklist|spii)$/i, // Gemini
    ],
  ],
  ['malformed_tool_call', [/malformed_(function_call|tool_use)$/i]], // Gemini; Bedrock
]

/** Of a reply, by its finish reason in any provider's words. */
export function stopOfFinishReason(reason: string | null | undefined): ModelStop | null {
  return findStop(FINISH_REASONS, reason ?? '')
}

/** A malformed call comes first, since its error quotes what the model wrote, which may be anything. */
const ERRORS: Wordings = [
  [
    'malformed_tool_call',
    [
      /\btool_use_failed\b/, // Groq
      /error parsing tool call/i, // Ollama
      /failed to parse tool call/i, // llama.cpp
      /invalid sequence as part of ToolUse/i, // Bedrock
      /MALFORMED_FUNCTION_CALL/, // Gemini, through a gateway
    ],
  ],
  [
    'max_context',
    [
      /context[_ ]?(length|window)[_ ]?exceeded/i, // A code of OpenAI, Azure, Groq and OpenRouter; an exception of LiteLLM and Harbor
      /maximum (context|prompt|model) length/i, // OpenAI, DeepSeek, Mistral, OpenRouter; xAI; vLLM
      /(prompt|input) (is )?too long/i, // Anthropic, Ollama; Bedrock
      /exceeds? (the )?(available )?context (window|limit|length|size)/i, // OpenAI, Anthropic, Ollama, llama.cpp
      /input tokens exceed the configured limit/i, // OpenAI
      /exceeds the maximum number of tokens allowed/i, // Gemini
      /reduce the length of the messages/i, // Groq, Cerebras
      /(longer|greater) than the (model's )?context length/i, // Together, SGLang; LM Studio
      /`inputs` tokens \+ `max_new_tokens` must be/, // Together, Hugging Face
      /exceeded model token limit/i, // Moonshot
    ],
  ],
  [
    'max_output_tokens',
    [
      /model output limit was reached/i, // OpenAI, Azure
      /\bmax_tokens_exceeded\b/, // OpenRouter
      /Output(Length|Token)ExceededError/, // Harbor
    ],
  ],
  [
    'refusal',
    [
      /\bcontent_filter\b|content management policy|ResponsibleAIPolicyViolation/i, // Azure
      /content_?policy_?violation/i, // OpenAI, OpenRouter, LiteLLM
      /violating our usage polic|as a result of (our|the) safety system/i, // OpenAI
      /blocked by content filtering policy/i, // Anthropic
      /\bPROHIBITED_CONTENT\b/, // Gemini
      /content violates usage guidelines/i, // xAI
      /content exists risk/i, // DeepSeek
      /\bdata_inspection_failed\b/, // Alibaba
      /^(refusal$|Request blocked)|requires moderation/m, // OpenRouter
      /RefusalError/, // Harbor
    ],
  ],
]

/** A firewall or a proxy answers with one, and may say "Request blocked" of any request. */
const WEB_PAGE = /^\s*<(!doctype|html)/im

/** Of a failed call, by an error's code and message, or an exception's name and text. */
export function stopOfError(text: string | null | undefined): ModelStop | null {
  return !text || WEB_PAGE.test(text) ? null : findStop(ERRORS, text)
}
