import { createRequire } from 'node:module'
import type { Dispatcher } from 'undici'
import { TrialbookError } from '@/lib/domain/errors'
import { isLoopback } from './loopback'

type Undici = typeof import('undici')

const CONNECT_MS = 10_000
/** A model may think for longer than undici's five minutes, so each caller sets its own deadline. */
const NO_DEADLINES = { headersTimeout: 0, bodyTimeout: 0 }

let outbound: Dispatcher | undefined

/** Like curl, this prefers the lower-case name, and takes an address without a scheme as `http`. */
function readProxy(name: string): string {
  const text = process.env[name.toLowerCase()] || process.env[name]
  if (!text) return ''
  const address = text.includes('://') ? text : `http://${text}`
  if (URL.canParse(address) && /^https?:\/\//i.test(address)) return address
  // The value is not quoted, since it may hold a password.
  throw new TrialbookError('usage', `${name} must be an address such as http://proxy.example.com:3128.`)
}

/** `example.com` covers its subdomains too, as it does for curl. undici needs a leading dot for that. */
function readNoProxy(): string {
  const hosts = (process.env.no_proxy || process.env.NO_PROXY || '').split(/[,\s]+/).filter(Boolean)
  return hosts.flatMap((host) => (/^[.*]/.test(host) ? host : [host, `.${host}`])).join()
}

function hasProxy(): boolean {
  return ['HTTPS_PROXY', 'HTTP_PROXY'].some((name) => process.env[name.toLowerCase()] || process.env[name])
}

function proxyAgent({ EnvHttpProxyAgent, Pool }: Undici): Dispatcher {
  // undici 6, the last for Node 20.9, warns that this class is experimental. A user can do nothing about that.
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return new EnvHttpProxyAgent({
      httpProxy: readProxy('HTTP_PROXY'),
      httpsProxy: readProxy('HTTPS_PROXY'),
      noProxy: readNoProxy(),
      // Proxies commonly allow CONNECT only to port 443, so plain HTTP is not tunnelled.
      proxyTunnel: false,
      factory: (origin, options) => new Pool(origin, { ...options, ...NO_DEADLINES }),
      clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: CONNECT_MS }),
    })
  } finally {
    process.emitWarning = emitWarning
  }
}

/** Not imported, because most commands call nobody, and loading takes tens of milliseconds. */
function loadUndici(): Undici {
  return createRequire(import.meta.url)('undici') as Undici
}

function createDispatcher(): Dispatcher {
  const undici = loadUndici()
  const direct = new undici.Agent({ ...NO_DEADLINES, connect: { timeout: CONNECT_MS } })
  if (!hasProxy()) return direct
  let proxied: Dispatcher | undefined
  return direct.compose((dispatchDirectly) => (options, handler) => {
    if (isLoopback(new URL(options.origin!).hostname)) return dispatchDirectly(options, handler)
    return (proxied ??= proxyAgent(undici)).dispatch(options, handler)
  })
}

/** Carries every request that Trialbook sends. It honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, but never for loopback. */
export function outboundDispatcher(): Dispatcher {
  return (outbound ??= createDispatcher())
}

/** Sends this process's global `fetch` through the proxy, if there is one. Node's own ignores the variables. */
export function proxyGlobalFetch(): void {
  if (hasProxy()) loadUndici().setGlobalDispatcher(outboundDispatcher())
}
