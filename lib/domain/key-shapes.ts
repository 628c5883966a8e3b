// The one rule for a key that is known by its shape alone: in a run, an import and a trace.

/** As their issuers make them. Checked against gitleaks' rules, where it has one. */
const SHAPES = [
  /sk-(?:ant-[a-z]{3,5}\d\d|proj|svcacct|admin|None)-[\w-]{20,300}/, // Anthropic, OpenAI
  /sk-(?=[\w-]{0,21}[A-Z])[\w-]{22}(?![\w-])/, // LiteLLM
  /sk-(?:or-v1-)?[A-Za-z\d]{20,100}/, // OpenAI's older keys, DeepSeek, OpenRouter
  /sk-lf-[\da-f-]{36}/, // Langfuse
  /sk_[\da-f]{48}/, // ElevenLabs
  /[sr]k_(?:live|test|prod)_[A-Za-z\d]{24,250}/, // Stripe
  /AIzaSy[\w-]{33,40}/, // Google
  /(?:AKIA|ASIA(?=[A-Z]{0,15}\d))[A-Z\d]{16}/, // AWS
  /gh[oprsu]_[A-Za-z\d]{36,250}|github_pat_\w{82}/,
  /glpat-[\w-]{20,300}/,
  /gsk_[A-Za-z\d]{52}/, // Groq
  /xai-[A-Za-z\d]{64,100}/,
  /pplx-[A-Za-z\d]{48}/,
  /hf_[A-Za-z\d]{34,40}/,
  /npm_[A-Za-z\d]{36}/,
  /pypi-AgE[\w-]{50,1000}/,
  /xox[abp]-\d{8,14}-[A-Za-z\d-]{20,100}/, // Slack
  /tbk_[\da-f]{48}/, // Trialbook
]
const KEY = new RegExp(`(?:${SHAPES.map(({ source }) => source).join('|')})(?![A-Za-z\\d])`, 'g')
/** What may stand before a key: no word, though an escape of JSON, a URL or a terminal, and a diff's minus. */
const WORD_START = /(^|[^\w-]|\\[nrt]|\\u[\da-f]{4}|%[\dA-F]{2}|\[[\d;]*m)-?$/
const WORD_START_LENGTH = 24

const SEPARATOR = /[-_\s.,:/]+/
/** Such as `learn`, `loadModel`, `GPU`, `llama3` or `8b`. */
const WORD = /^([a-z]{0,20}([A-Z][a-z]{2,14})*|[A-Z]{1,14})(\d{1,4}[a-z]?)?$/
/** As docs write a key: `sk-xxxxxxxx…`, or AWS's `AKIAIOSFODNN7EXAMPLE`. */
const EXAMPLE = /(\w)\1{7}|EXAMPLE$/

/** True for a name such as `sk-learn-extra-tools`, which random characters all but never make. */
export function isInWords(text: string): boolean {
  return text.split(SEPARATOR).every((part) => WORD.test(part))
}

/** Replaces each key that has an issuer's exact shape. */
export function replaceKeysByShape(text: string, replace: (key: string) => string): string {
  return text.replace(KEY, (key, index: number) => {
    const startsWord = WORD_START.test(text.slice(Math.max(index - WORD_START_LENGTH, 0), index))
    return startsWord && /[A-Z\d]/.test(key) && !isInWords(key) && !EXAMPLE.test(key) ? replace(key) : key
  })
}

export function findKeysByShape(text: string): string[] {
  const keys: string[] = []
  replaceKeysByShape(text, (key) => (keys.push(key), key))
  return keys
}
