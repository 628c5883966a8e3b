import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { layoutOf } from '@/db/embedded/layout'
import { killEmbeddedDatabase } from '@/test/database'
import { Clients } from '../support/clients'
import { Import } from '../support/imports'
import { keepRunning, Run } from '../support/runs'
import type { Scenario, Site } from '../support/site'
import { until } from '../support/until'

const KILLS = { full: 20, short: 2 }
/** A kill that meets an idle process proves nothing. */
const LEAST_SHARE_OF_HITS = { full: 0.7, short: 0.5 }
/** Made only after too many misses, so that bad luck alone seldom fails a scenario. */
const SPARE_KILLS = 6

/** Each round kills once, audits, and says whether it hit work in flight. */
async function inRounds(site: Site, round: (index: number) => Promise<boolean>): Promise<string> {
  const form = site.form.short ? 'short' : 'full'
  const leastHits = KILLS[form] * LEAST_SHARE_OF_HITS[form]
  let [kills, hits] = [0, 0]
  while (kills < KILLS[form] || (hits < leastHits && kills < KILLS[form] + SPARE_KILLS)) {
    // In pairs, since some scenarios complete their work only after every second kill.
    for (const index of [kills++, kills++]) if (await round(index)) hits += 1
  }
  const outcome = `${hits} of ${kills} kills hit work in flight.`
  assert(hits >= leastHits, `Only ${outcome}`)
  return outcome
}

/** Every second kill meets the `job resume` that follows the first. */
export const killRunner: Scenario = {
  async run(site) {
    await site.serve()
    let run: Run
    return inRounds(site, async (index) => {
      if (index % 2 === 0) run = new Run(site, { trials: 120, latencyMs: 0 })
      const command = await run.goOn()
      // One kill in five comes about when the Job is planned or taken over.
      if (index % 5 === 4) await until('the run has a plan', () => command.output || !command.isRunning, 1)
      else await run.untilFinished(command, run.finished + site.draw(1, 45))
      await site.jitter(20)
      await command.stop('SIGKILL')
      const isHit = await site.isInterrupted(run.job)
      await site.audit()
      if (index % 2 === 1) await run.complete()
      return isHit
    })
  },
}

export const killServer: Scenario = {
  async run(site) {
    const clients = new Clients(site)
    const endRuns = keepRunning(site)
    let server = await site.serve()
    const outcome = await inRounds(site, async () => {
      clients.start(server.url)
      await clients.untilAcknowledged(site.draw(1, 30))
      await site.jitter(50)
      await Promise.all([clients.stop(), server.command.stop('SIGKILL')])
      server = await site.serve()
      await site.audit()
      return clients.failures.length > 0
    })
    clients.start(server.url)
    await Promise.all([clients.complete(), endRuns()])
    return outcome
  },
}

async function killAgainInRecovery(site: Site, firstPid: string): Promise<void> {
  const { home } = site.settings
  await until(
    'another database starts',
    () => ![firstPid, ''].includes(readFileSync(layoutOf(home).pid, 'utf8')),
  )
  await site.jitter(600)
  await killEmbeddedDatabase(home)
}

/** One server lives through it all. Some kills also meet an import, and some are followed by another. */
export const killDatabase: Scenario = {
  async run(site) {
    const { home } = site.settings
    const clients = new Clients(site)
    const endRuns = keepRunning(site)
    const { url } = await site.serve()
    const outcome = await inRounds(site, async (index) => {
      clients.start(url)
      await clients.untilAcknowledged(site.draw(1, 30))
      const log = index % 7 === 0 ? new Import(site) : null
      const importing = log?.start()
      await log?.untilUnderWay(importing!)
      await site.jitter(50)
      const pid = readFileSync(layoutOf(home).pid, 'utf8')
      await killEmbeddedDatabase(home)
      await clients.stop()
      const isHit = clients.failures.length > 0
      if (index % 4 === 1) await Promise.all([fetch(`${url}/api/v1/health`), killAgainInRecovery(site, pid)])
      if (await log?.wasCutShort(importing!, /database/)) await site.isInterrupted(log!.job)
      await site.audit()
      await log?.complete()
      return isHit
    })
    clients.start(url)
    await Promise.all([clients.complete(), endRuns()])
    return outcome
  },
}

/** Every second kill meets the import that was to complete the first. */
export const killImport: Scenario = {
  async run(site) {
    let log: Import
    return inRounds(site, async (index) => {
      if (index % 2 === 0) log = new Import(site)
      const command = log.start()
      await log.untilUnderWay(command)
      await site.jitter(60)
      await command.stop('SIGKILL')
      const isHit = await site.isInterrupted(log.job)
      await site.audit()
      if (index % 2 === 1) await log.complete()
      return isHit
    })
  },
}
