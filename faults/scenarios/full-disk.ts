import assert from 'node:assert/strict'
import { rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'drizzle-orm'
import { killEmbeddedDatabase } from '@/test/database'
import { Clients } from '../support/clients'
import { Import } from '../support/imports'
import { Run } from '../support/runs'
import type { Scenario, Site } from '../support/site'
import { until } from '../support/until'

const KB = 1024
const LARGEST_DISK = 256 * KB * KB
const TMPFS = 0x01021994
const FULL = /disk is full/

/** Takes all of the home's disk but so many bytes, for as long as the work lasts. */
async function whileFull({ settings }: Site, freeBytes: number, work: () => Promise<void>): Promise<void> {
  const { type, bsize, blocks, bavail } = statfsSync(settings.home)
  assert(type === TMPFS && blocks * bsize <= LARGEST_DISK, 'Only the small disk may be filled.')
  const ballast = join(settings.home, 'ballast')
  try {
    writeFileSync(ballast, Buffer.alloc(bavail * bsize - freeBytes))
  } catch (error) {
    // The product has been writing too.
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
  }
  await work().finally(() => rmSync(ballast))
}

/** The first round of each finds no room at all. */
function amountsFree(site: Site, most: number): number[] {
  return [0, ...Array.from({ length: site.form.short ? 1 : 5 }, () => site.draw(1, most / KB) * KB)]
}

export const fullDiskUnderRun: Scenario = {
  needs: 'small-disk',
  async run(site) {
    const amounts = amountsFree(site, 1_000 * KB)
    for (const free of amounts) {
      const run = new Run(site, { trials: 60, latencyMs: 0 })
      await whileFull(site, free, () => run.start().refuses(FULL, /job resume|again/))
      await site.isInterrupted(run.job)
      await site.audit()
      await run.complete()
    }
    return `${amounts.length} runs met a full disk, said so, and went on afterwards.`
  },
}

export const fullDiskUnderImport: Scenario = {
  needs: 'small-disk',
  async run(site) {
    const amounts = amountsFree(site, 2_000 * KB)
    for (const free of amounts) {
      const log = new Import(site)
      await whileFull(site, free, () => log.start().refuses(FULL))
      await site.isInterrupted(log.job)
      await site.audit()
      await log.complete()
    }
    return `${amounts.length} imports met a full disk, said so, and went on afterwards.`
  },
}

/**
 * One server lives through it all. In the first round others try to start on the full disk. In the second the
 * write-ahead log needs a new file, without which PostgreSQL gives up.
 */
export const fullDiskUnderServer: Scenario = {
  needs: 'small-disk',
  async run(site) {
    const { url } = await site.serve()
    const clients = new Clients(site)
    const amounts = amountsFree(site, 200 * KB)
    for (const [round, free] of amounts.entries()) {
      clients.start(url)
      await clients.untilAcknowledged(site.draw(1, 10))
      await whileFull(site, free, async () => {
        if (round === 1) await (await site.store()).db.execute(sql`select pg_switch_wal()`)
        const isTold = (): boolean => clients.failures.some((failure) => FULL.test(failure))
        await until('a client is told of the full disk', () => isTold() || site.ledger.problems.length)
        await clients.stop()
        if (round > 0) return
        await site.start(['serve', '--port', '0']).refuses(FULL)
        await killEmbeddedDatabase(site.settings.home)
        await site.start(['serve', '--port', '0']).refuses(FULL)
      })
      await site.audit()
    }
    clients.start(url)
    await clients.complete()
    return `The server met a full disk ${amounts.length} times, said so, and went on afterwards.`
  },
}
