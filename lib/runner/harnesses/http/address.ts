import { validateHeaderValue } from 'node:http'
import { z } from 'zod'
import type { HttpHarnessOptions } from '@/lib/contracts/harness'
import { TrialbookError } from '@/lib/domain/errors'
import { ExecutionFailure } from '../../failure'
import { adviceFor, describeIssues } from '../../load/issues'
import { keepSecret, readKey } from '../../models/keys'

const urlSchema = z
  .url({ protocol: /^https?$/, error: 'must be a URL that starts with http:// or https://', abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, {
    error: 'must hold no credentials: use `keyVariable` or `headerVariables`',
  })

const variableSchema = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable')

const optionsSchema = z.strictObject({
  url: urlSchema.optional(),
  keyVariable: variableSchema.optional(),
  headerVariables: z.record(z.string().regex(/^[\w-]+$/), variableSchema).optional(),
})

export function assertHttpOptions(options: HttpHarnessOptions): void {
  const url = typeof options?.url === 'function' ? undefined : (options?.url ?? '')
  const { error } = optionsSchema.safeParse({ ...options, url }, { error: adviceFor })
  if (error) throw new TrialbookError('invalid_input', `httpHarness: ${describeIssues(error.issues)}`)
}

export interface ServiceAddress {
  url: URL
  /** For messages. It leaves out the query, which may hold a key. */
  label: string
  headers: Record<string, string>
}

function readHeader(name: string, variable: string): string {
  const value = readKey(variable)
  if (value === null)
    throw new ExecutionFailure('authentication', `The service needs a key: set ${variable}.`)
  try {
    validateHeaderValue(name, value)
  } catch {
    throw new ExecutionFailure('authentication', `${variable} holds a character that no header can.`)
  }
  // A service may quote the token without the scheme before it.
  keepSecret(value.slice(value.lastIndexOf(' ') + 1))
  return value
}

export function addressOf(options: HttpHarnessOptions, shared: unknown): ServiceAddress {
  const { keyVariable, headerVariables = {} } = options
  const { data, error } = urlSchema.safeParse(
    typeof options.url === 'function' ? options.url(shared) : options.url,
  )
  if (error)
    throw new ExecutionFailure('configuration', `The \`url\` of httpHarness ${error.issues[0]?.message}.`)
  const url = new URL(data)
  const headers = Object.fromEntries(
    Object.entries(headerVariables).map(([name, variable]) => [name, readHeader(name, variable)]),
  )
  if (keyVariable) headers.authorization = `Bearer ${readHeader('authorization', keyVariable)}`
  return { url, label: `The service at ${url.origin}${url.pathname}`, headers }
}
