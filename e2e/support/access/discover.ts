import { readFileSync } from 'node:fs'
import { API_ROOT } from '@/lib/api/route'
import { ROUTES } from '@/lib/api/routes'
import { packagePath } from '@/lib/system/package-root'

/** A way into the server. Its name is its key in the table. */
export interface Entrance {
  name: string
  kind: 'page' | 'route' | 'action'
  method: string
  /** With `[name]` or `{name}` for each parameter. An action's is that of a page which holds it. */
  path: string
  actionId?: string
}

interface BuiltAction {
  exportedName: string
  workers: Record<string, unknown>
}

export const PARAMETER = /\[[^\]]+\]|\{\w+\}/g
const FRAMEWORK_FILES = ['/_not-found', '/_global-error']

function readManifest<Content>(...path: string[]): Content {
  return JSON.parse(readFileSync(packagePath('.next', ...path), 'utf8'))
}

function route(method: string, path: string): Entrance {
  return { name: `${method} ${path}`, kind: 'route', method, path }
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
    if (FRAMEWORK_FILES.includes(path) || path === `${API_ROOT}/[...path]`) continue
    if (file.endsWith('/page')) found.push({ name: `page ${path}`, kind: 'page', method: 'GET', path })
    else found.push(...(await askMethods(url, path)).map((method) => route(method, path)))
  }
  const actions = readManifest<{ node: Record<string, BuiltAction> }>(
    'server',
    'server-reference-manifest.json',
  )
  for (const [actionId, { exportedName, workers }] of Object.entries(actions.node)) {
    const path = paths[Object.keys(workers)[0]!.replace(/^app/, '')]!.replaceAll(PARAMETER, '0')
    found.push({ name: exportedName, kind: 'action', method: 'POST', path, actionId })
  }
  return found
}
