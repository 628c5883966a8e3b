import type { z } from 'zod'
import type { Access, Role } from '@/lib/domain/team/access'
import type { Services } from '@/lib/server/services'
import type { Store } from '@/lib/store/store'

export interface Context {
  /** Sees the project that the request names, and no other. */
  store: Store
  access: Access
  /** The account's name or, without sign-in, the name that was given in this browser. */
  reviewer: string | null
  services: Pick<Services, 'launcher' | 'example' | 'readReportAssets'>
  /** Aborts when the browser stops waiting. */
  signal?: AbortSignal
}

export interface WriteContext extends Context {
  /** For a write that `canBeWithdrawn`: throws if it was, and otherwise makes it too late. */
  commit(): Promise<void>
}

export interface ReadDeclaration<Input extends z.ZodType = z.ZodType, Answer = unknown> {
  /** The least role that may ask. By default, a member. All that a reviewer may read must be blind. */
  role?: Role
  input: Input
  /** Gives plain data, or the Response of a file. */
  run(context: Context, input: z.output<Input>): Promise<Answer>
}

export interface WriteDeclaration<Input extends z.ZodType = z.ZodType, Answer = unknown> extends Pick<
  ReadDeclaration<Input>,
  'role' | 'input'
> {
  /** Doing it twice is the same as doing it once, so no record is kept against a repeat. */
  isIdempotent?: true
  /** It takes long before it changes anything, and calls `commit` first. */
  canBeWithdrawn?: true
  run(context: WriteContext, input: z.output<Input>): Promise<Answer>
}

export function declareRead<Input extends z.ZodType, Answer>(
  read: ReadDeclaration<Input, Answer>,
): ReadDeclaration<Input, Answer> {
  return read
}

export function declareWrite<Input extends z.ZodType, Answer>(
  write: WriteDeclaration<Input, Answer>,
): WriteDeclaration<Input, Answer> {
  return write
}
