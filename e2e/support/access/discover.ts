import { readFileSync } from 'node:fs'
import { API_ROOT } from '@/lib/api/route'
import { ROUTES } from '@/lib/api/routes'
import { READS, WRITES } from '@/lib/page-api'
import { PAGE_API_ROOT } from '@/lib/page-api/read'
import { packagePath } from '@/lib/system/package-root'

/** A way into the server. Its name is its key in the table. */
export interface Entrance {
  name: string
  kind: 'page' | 'route' | 'read' | 'write'
  method: string
  /** With `[name]` or `{name}` for each parameter. */
  path: string
}

export const PARAMETER = /\[[^\]]+\]|\{\w+\}/g
/** The framework's own, and the two routes that serve what is declared elsewhere. */
const NO_ENTRANCES = ['/_not-found', '/_global-error', `${API_ROOT}/[...path]`, `${PAGE_API_ROOT}/[name]`]

function readManifest<Content>(...path: string[]): Content {
  return JSON.parse(readFileSync(packagePath('.next', ...path), 'utf8'))
}

function route(method: string, path: string): Entrance {
  return { name: `${method} ${path}`, kind: 'route', method, path }
}

function declared(kind: 'read' | 'write', name: string): Entrance {
  return {
    name: `${kind} ${name}`,
    kind,
    method: kind === 'read' ? 'GET' : 'POST',
    path: `${PAGE_API_ROOT}/${name}`,
  }
}

/** A server action would be a way in that no table lists. */
export function countServerActions() {
  return Object.keys(readManifest<{ node: object }>('server', 'server-reference-manifest.json').node).length
}

/** Next.js answers OPTIONS with the methods that a route's file exports. */
async function askMethods(url: string, path: string) {
  const { headers } = await fetch(url + path.replaceAll(PARAMETER, '0'), { method: 'OPTIONS' })
  const methods = headers.get('allow')!.split(', ')
  return methods.filter((method) => !['HEAD', 'OPTIONS'].includes(method))
}

/** All that the build serves. */
export async function discoverEntrances(url: string): Promise<Entrance[]> {
  const paths = readManifest<Record<string, string>>('app-path-routes-manifest.json')
  const found = [
    route('GET', `${API_ROOT}/openapi.json`),
    ...ROUTES.map(({ method, path }) => route(method, API_ROOT + path)),
  ]
  for (const [file, path] of Object.entries(paths)) {
    if (NO_ENTRANCES.includes(path)) continue
    if (file.endsWith('/page')) found.push({ name: `page ${path}`, kind: 'page', method: 'GET', path })
    else found.push(...(await askMethods(url, path)).map((method) => route(method, path)))
  }
  return [
    ...found,
    ...Object.keys(READS).map((name) => declared('read', name)),
    ...Object.keys(WRITES).map((name) => declared('write', name)),
  ]
}
