import { type Entrance, PARAMETER } from './discover'

export interface Call {
  /** The path's parameters, in order. */
  params?: (string | number)[]
  query?: string
  /** Sent as JSON, unless it is text. An action's is the list of its arguments. */
  body?: unknown
}

export type Outcome = 'done' | 'signed out' | 'forbidden' | 'not found' | 'another error'
export type Sender = Record<string, string>

const STATUSES: Record<number, Outcome> = {
  200: 'done',
  401: 'signed out',
  403: 'forbidden',
  404: 'not found',
}
const LANDINGS: Record<string, Outcome> = { '/sign-in': 'signed out', '/no-access': 'forbidden' }
const REFUSALS: [RegExp, Outcome][] = [
  [/^Sign in/, 'signed out'],
  [/^You have no access|may not do this/, 'forbidden'],
  [/^No \w+ has an id|no such token|not in this project|used or revoked/, 'not found'],
]

/** An action's refusal, and that of a review, come in a reply that succeeds. */
function refusalIn({ kind, path }: Entrance, text: string) {
  if (kind === 'action')
    return text.includes('{"value":') ? null : (/"refusal":"(.*)/.exec(text)?.[1] ?? text)
  return path === '/api/ui/reviews/submit' ? JSON.parse(text)?.message : null
}

function outcomeOf(entrance: Entrance, reply: Response, text: string): Outcome {
  const landing = reply.redirected && LANDINGS[new URL(reply.url).pathname]
  if (landing) return landing
  const refusal = reply.ok && refusalIn(entrance, text)
  const outcome = refusal ? REFUSALS.find(([words]) => words.test(refusal))?.[1] : STATUSES[reply.status]
  return outcome ?? 'another error'
}

/** Asks as a browser or a program would, and follows redirects. `text` ends with the reply's headers. */
export async function send(url: string, entrance: Entrance, call: Call, sender: Sender) {
  const { method, actionId } = entrance
  const params = [...(call.params ?? [])]
  const path = entrance.path.replaceAll(PARAMETER, () => String(params.shift()))
  const reply = await fetch(url + path + (call.query ? `?${call.query}` : ''), {
    method,
    headers: {
      ...sender,
      ...(method !== 'GET' && { origin: url }),
      ...(actionId ? { 'next-action': actionId } : { 'content-type': 'application/json' }),
    },
    body: typeof call.body === 'string' ? call.body : JSON.stringify(call.body),
  })
  const text = await reply.text()
  return { outcome: outcomeOf(entrance, reply, text), text: `${text}\n${[...reply.headers].join('\n')}` }
}
