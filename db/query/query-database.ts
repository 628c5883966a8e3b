import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import { createScratch, removeScratch } from '@/lib/system/scratch'
import type { Reply, Requests } from './messages'

/** Rejects when `signal` aborts, whatever the database is doing. */
export type Ask = <Name extends keyof Requests>(
  name: Name,
  args: Parameters<Requests[Name]>,
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<Requests[Name]>>>

/**
 * A temporary database with an empty table for each view. It runs in a thread, since PGlite can be stopped only by
 * ending what runs it.
 */
export async function withQueryDatabase<Result>(
  home: string,
  work: (ask: Ask) => Promise<Result>,
): Promise<Result> {
  const directory = createScratch(home)
  const thread = new Worker(packagePath('dist', 'query-database.mjs'), { env: {} })
  const ask: Ask = async (name, args, signal) => {
    thread.postMessage({ name, args })
    const [reply] = (await once(thread, 'message', { signal })) as [Reply]
    if ('refusal' in reply) throw new TrialbookError('usage', reply.refusal)
    return reply.value as never
  }
  try {
    await ask('open', [join(directory, 'data')])
    return await work(ask)
  } finally {
    await thread.terminate()
    removeScratch(directory)
  }
}
