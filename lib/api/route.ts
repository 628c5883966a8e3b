import type { z } from 'zod'
import type { Access, Role } from '@/lib/domain/team/access'
import type { Store } from '@/lib/store/store'

export const API_ROOT = '/api/v1'
export const DEFAULT_BODY_BYTES = 1_000_000

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsOf<Rest> : never

export interface Call<Params extends string, Query, Body> {
  /** Sees the caller's project alone. */
  store: Store
  access: Access
  params: Record<Params, string>
  query: Query
  body: Body
  request: Request
  /** For a reply that lasts. Throws once the caller would no longer be let in. */
  confirmAccess(): Promise<void>
}

/** All that there is to say about a route. It is served, checked and described from this alone. */
export interface Route<Path extends string = string, Query = unknown, Body = unknown, Reply = unknown> {
  method: 'GET' | 'POST'
  /** Under `/api/v1`, such as `/jobs/{id}`. */
  path: Path
  summary: string
  /** The least role that may call it. A member by default. */
  role?: Role
  /** An object of strings, or of what is coerced from them. Make it strict if a misspelt name would change the answer. */
  query?: z.ZodType<Query>
  body?: z.ZodType<Body>
  /** The body is bytes, which the handler reads with `bodyChunks`. */
  upload?: true
  maxBytes?: number
  /** The JSON that the handler returns, or the media type of the Response that it makes. */
  reply: z.ZodType<Reply> | string
  /** What each event of a stream holds. */
  events?: z.ZodType
  handle(call: Call<ParamsOf<Path>, Query, Body>): Promise<NoInfer<Reply> | Response>
}

export function defineRoute<Path extends string, Query = undefined, Body = undefined, Reply = never>(
  route: Route<Path, Query, Body, Reply>,
): Route {
  return route as Route
}
