import { knownKeys } from '../../models/keys'

const SECRET_NAME = /(^|_)(API)?KEY(_|$)|TOKEN(_|$)|SECRET|PASSWORD|CREDENTIALS/i
/** Trialbook's own settings, and the providers' addresses, which may hold credentials. */
const RUNNERS_OWN =
  /^(TRIALBOOK_.*|DATABASE_URL|AWS_ENDPOINT_URL(_S3)?|(OPENAI|ANTHROPIC|OPENROUTER)_BASE_URL)$/

export interface Access {
  url: string
  token: string
}

/** The runner's variables without its secrets, then the author's, then those that lead to this execution. */
export function variablesFor(
  { url, token }: Access,
  { own, folder }: { own: Record<string, string | undefined>; folder: string },
): NodeJS.ProcessEnv {
  const keys = knownKeys()
  const inherited = Object.entries(process.env).filter(
    ([name, value]) =>
      !SECRET_NAME.test(name) && !RUNNERS_OWN.test(name) && !keys.some((key) => value?.includes(key)),
  )
  // Python holds back what it prints to a pipe, and would lose it at the time limit.
  const variables = { PYTHONUNBUFFERED: '1', ...Object.fromEntries(inherited), ...own } as Record<
    string,
    string
  >
  const bypass = variables.no_proxy ?? variables.NO_PROXY
  const direct = bypass === '*' ? bypass : [bypass, new URL(url).hostname].filter(Boolean).join()
  const ours: Record<string, string> = {
    PWD: folder,
    NO_PROXY: direct,
    no_proxy: direct,
    TRIALBOOK_EXECUTION_URL: url,
    TRIALBOOK_EXECUTION_TOKEN: token,
    OPENAI_BASE_URL: `${url}/v1`,
    // The older name, which LangChain and LiteLLM still read.
    OPENAI_API_BASE: `${url}/v1`,
    OPENAI_API_KEY: token,
  }
  return { ...variables, ...ours } as NodeJS.ProcessEnv
}
