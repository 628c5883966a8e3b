import assert from 'node:assert/strict'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'drizzle-orm'
import { layoutOf, POSTGRES_VERSION } from '@/db/embedded/layout'
import { CONFIG_FILE, JOB_FORMAT } from '@/lib/formats/job-folder/layout'
import { jobDirectory } from '@/lib/system/settings'
import { deriveId } from '@/lib/values/hash'
import { killEmbeddedDatabase } from '@/test/database'
import { Run } from '../support/runs'
import type { Scenario, Site } from '../support/site'

/** Gives the id of a finished Job, which must outlast it all. */
async function runOneJob(site: Site): Promise<string> {
  const run = new Run(site, { trials: 8, latencyMs: 0 })
  await run.complete(run.start())
  await site.audit()
  return (await site.findJob(run.job))!.id
}

async function assertAllRefuse(site: Site, words: RegExp): Promise<void> {
  const commands = [
    ['job', 'list'],
    ['serve', '--port', '0'],
    ['worker', '--evals', site.inputs],
  ]
  await Promise.all(commands.map((args) => site.start(args).refuses(words, /left as it is/)))
}

async function meetNewerTables(site: Site): Promise<void> {
  const { db } = await site.store()
  await db.execute(
    sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('newer', 9999999999999)`,
  )
  await assertAllRefuse(site, /written by a newer Trialbook/)
  await db.execute(sql`delete from drizzle.__drizzle_migrations where hash = 'newer'`)
}

async function meetNewerEngine(site: Site): Promise<void> {
  const { home } = site.settings
  const file = join(layoutOf(home).data, 'PG_VERSION')
  await killEmbeddedDatabase(home)
  writeFileSync(file, '99\n')
  await assertAllRefuse(site, /written by PostgreSQL 99/)
  writeFileSync(file, `${POSTGRES_VERSION}\n`)
}

/** Any of its files may have a shape that this version has never seen. */
async function meetNewerFolder(site: Site, jobId: string): Promise<void> {
  const { home } = site.settings
  const folder = jobDirectory(home, deriveId('job', 'newer'))
  cpSync(jobDirectory(home, jobId), folder, { recursive: true })
  const config = join(folder, CONFIG_FILE)
  writeFileSync(config, readFileSync(config, 'utf8').replace(JOB_FORMAT, 'trialbook.job/v99'))
  writeFileSync(join(folder, 'heartbeat.json'), '{ "shape": "new" }')
  const words = /format trialbook\.job\/v99.*Update Trialbook/
  const list = site.start(['job', 'list'])
  await Promise.all([list.succeeds(), site.start(['import', folder]).refuses(words)])
  assert.match(list.output, words)
  assert.match(list.output, /run0/)
  rmSync(folder, { recursive: true })
}

export const newerHome: Scenario = {
  async run(site) {
    await meetNewerFolder(site, await runOneJob(site))
    await meetNewerTables(site)
    await meetNewerEngine(site)
    return 'A newer Job folder, newer tables and a newer engine were each named and left alone.'
  },
}

export const newerPostgres: Scenario = {
  needs: 'postgres',
  async run(site) {
    await runOneJob(site)
    await meetNewerTables(site)
    return 'Newer tables were named and left alone.'
  },
}
