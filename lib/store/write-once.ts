import { createCipheriv, createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { and, eq, lt, ne, sql } from 'drizzle-orm'
import { pageWrites } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { digestOfValue } from '@/lib/values/hash'
import { parseJson, stringifyJson } from '@/lib/values/json'
import type { Store } from './store'

const KEPT_FOR = sql`interval '1 day'`
/** Longer than any write takes. If one has no answer by then, its server has died. */
const GIVEN_UP_AFTER = sql`interval '2 minutes'`
const WAIT_MS = 200

interface Write {
  /** Chosen at random by the browser, and the same in each repeat. */
  key: string
  canBeWithdrawn?: boolean
  /** Stops a repeat that is waiting for the first to end. */
  signal?: AbortSignal
}

function idOf({ projectId }: Store, key: string): string {
  return digestOfValue([projectId, key])
}

/** Both encrypts and decrypts. A key serves for one answer only, so the counter may start at 0. */
function applyCipher(key: string, bytes: Buffer): Buffer {
  return createCipheriv('aes-256-ctr', createHash('sha256').update(key).digest(), Buffer.alloc(16)).update(
    bytes,
  )
}

function withdrawn(): TrialbookError {
  return new TrialbookError('conflict', 'This was cancelled, and nothing was done.')
}

/** Whether the write was still open. */
async function close({ db }: Store, id: string, state: 'committed' | 'withdrawn'): Promise<boolean> {
  const isOpen = and(eq(pageWrites.id, id), eq(pageWrites.state, 'open'))
  return (
    (await db.update(pageWrites).set({ state }).where(isOpen).returning({ id: pageWrites.id })).length > 0
  )
}

async function begin(
  { db }: Store,
  id: string,
  state: (typeof pageWrites.$inferInsert)['state'],
): Promise<boolean> {
  const begun = await db
    .insert(pageWrites)
    .values({ id, state })
    .onConflictDoNothing()
    .returning({ id: pageWrites.id })
  return begun.length > 0
}

async function carryOut(
  store: Store,
  key: string,
  work: (commit: () => Promise<void>) => Promise<unknown>,
): Promise<unknown> {
  const { db } = store
  const id = idOf(store, key)
  async function commit(): Promise<void> {
    if (!(await close(store, id, 'committed'))) throw withdrawn()
  }
  const result = await work(commit).catch(async (error: unknown) => {
    // A write that failed may be tried again.
    await db.delete(pageWrites).where(and(eq(pageWrites.id, id), ne(pageWrites.state, 'withdrawn')))
    throw error
  })
  const answer = applyCipher(key, Buffer.from(stringifyJson(result))).toString('base64')
  await db.update(pageWrites).set({ answer }).where(eq(pageWrites.id, id))
  await db.delete(pageWrites).where(lt(pageWrites.created_at, sql`now() - ${KEPT_FOR}`))
  return result
}

/** Does the work at most once for its key. A repeat waits for the first to end, and gets the same answer. */
export async function writeOnce(
  store: Store,
  { key, canBeWithdrawn, signal }: Write,
  work: (commit: () => Promise<void>) => Promise<unknown>,
): Promise<unknown> {
  const id = idOf(store, key)
  const { state, answer, created_at } = pageWrites
  while (!signal?.aborted) {
    if (await begin(store, id, canBeWithdrawn ? 'open' : 'committed')) return carryOut(store, key, work)
    const [first] = await store.db
      .select({ state, answer, isGivenUp: sql<boolean>`${created_at} < now() - ${GIVEN_UP_AFTER}` })
      .from(pageWrites)
      .where(eq(pageWrites.id, id))
    if (first?.answer) return parseJson(applyCipher(key, Buffer.from(first.answer, 'base64')).toString())
    if (first?.state === 'withdrawn') throw withdrawn()
    if (first?.isGivenUp) break
    await sleep(WAIT_MS)
  }
  throw new TrialbookError(
    'conflict',
    'The server stopped while it was doing this. See whether it took effect before you try again.',
  )
}

/** Whether that came in time. A write that has yet to arrive is refused when it does. */
export async function withdrawWrite(store: Store, key: string): Promise<boolean> {
  const id = idOf(store, key)
  return (await begin(store, id, 'withdrawn')) || close(store, id, 'withdrawn')
}
