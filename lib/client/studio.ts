import { TrialbookError } from '@/lib/domain/errors'
import { loadOwnVariables } from '@/lib/system/env-file'
import { Connection } from './connection'

export interface StudioOptions {
  /** The server, with or without `/api/v1`. `TRIALBOOK_URL` by default. */
  url?: string
  /** A project token. `TRIALBOOK_TOKEN` by default. A server without sign-in needs none. */
  token?: string
  /** The project's id, which a token implies. `TRIALBOOK_PROJECT` by default. */
  project?: string
}

/** The text is never quoted back: it may hold a password. */
function serverOf(text: string | undefined): string {
  const url = text && URL.canParse(text) ? new URL(text) : null
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) {
    return url.href.replace(/(\/api\/v1)?\/*$/, '')
  }
  throw new TrialbookError(
    'usage',
    "Set TRIALBOOK_URL to the server's address, such as https://evals.example.com, with no password or query.",
  )
}

function headerValue(name: string, text: string | undefined): string | null {
  const value = text?.trim() || null
  if (value === null || /^[!-~]+$/.test(value)) return value
  throw new TrialbookError('usage', `${name} holds a space or another character that it cannot have.`)
}

const connections = new WeakMap<Studio, Connection>()

/** A hosted project. */
export class Studio {
  /** The server's address, without `/api/v1`. */
  readonly url: string

  constructor(options: StudioOptions = {}) {
    loadOwnVariables()
    const { TRIALBOOK_URL, TRIALBOOK_TOKEN, TRIALBOOK_PROJECT } = process.env
    const { url = TRIALBOOK_URL, token = TRIALBOOK_TOKEN, project = TRIALBOOK_PROJECT } = options
    this.url = serverOf(url)
    const bearer = headerValue('TRIALBOOK_TOKEN', token)
    connections.set(this, new Connection(this.url, bearer, headerValue('TRIALBOOK_PROJECT', project)))
  }
}

/** The calls themselves are no part of the SDK. */
export function connectionOf(studio: Studio): Connection {
  return connections.get(studio)!
}
