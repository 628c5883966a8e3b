import { unescape } from 'node:querystring'
import { TrialbookError } from '@/lib/domain/errors'
import { type Access, type Caller, grantAccess, type Role } from '@/lib/domain/team/access'
import type { Store } from '@/lib/store/store'
import { PROJECT_PARAMETER } from '@/lib/viewing/project-address'
import { describeApi } from './openapi'
import { parsePart, readBody } from './read-request'
import { API_ROOT, type Route } from './route'
import { ROUTES } from './routes'

export type Authorize = <Result>(
  operation: (store: Store, access: Access) => Promise<Result>,
  least: Role,
) => Promise<Result>

type Identify = (headers: Headers) => Promise<Caller | null>

const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${API_ROOT}${route.path.replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}))

/** A Job may be named as `latest:TAG`, and a tag may hold anything but a control character. */
function decodeParams(groups: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(groups).map(([name, text]) => [name, unescape(text)]))
}

function findRoute(method: string, pathname: string): { route: Route; params: Record<string, string> } {
  for (const { route, pattern } of PATTERNS) {
    const match = route.method === method && pattern.exec(pathname)
    if (match) return { route, params: decodeParams(match.groups) }
  }
  throw new TrialbookError(
    'not_found',
    `There is no route ${method} ${pathname}. ${API_ROOT}/openapi.json lists them.`,
  )
}

/** A name that comes more than once gives a list. The project is named alike for every route. */
function queryOf(search: URLSearchParams): Record<string, unknown> {
  const names = [...new Set(search.keys())].filter((name) => name !== PROJECT_PARAMETER)
  const entries = names.map((name) => [name, search.getAll(name)] as const)
  return Object.fromEntries(entries.map(([name, values]) => [name, values.length > 1 ? values : values[0]]))
}

/** Gives JSON or a Response. No body is read until its sender has been let in. */
export async function answerApi(
  request: Request,
  authorize: Authorize,
  identify: Identify,
): Promise<unknown> {
  const { pathname, searchParams } = new URL(request.url)
  if (request.method === 'GET' && pathname === `${API_ROOT}/openapi.json`) return describeApi(ROUTES)
  const { route, params } = findRoute(request.method, pathname)
  const least = route.role ?? 'member'
  return authorize(async (store, access) => {
    const query = route.query && parsePart('query', route.query, queryOf(searchParams))
    const body = route.body && (await readBody(request, route.body, route.maxBytes))
    const confirmAccess = async (): Promise<void> => {
      grantAccess(await identify(request.headers), { required: access.project.id }, least)
    }
    return route.handle({ store, access, params, query, body, request, confirmAccess })
  }, least)
}
