import assert from 'node:assert/strict'
import { sql, TransactionRollbackError } from 'drizzle-orm'
import { findProblems } from '../support/audit'
import { Clients } from '../support/clients'
import type { Scenario } from '../support/site'

const FIRST_TRIAL = "(select id from trials where task = 'published0-0')"

const BREAKAGES: [statement: string, finding: RegExp][] = [
  [`delete from records where trial_id = ${FIRST_TRIAL} and sequence = 3`, /lost records/],
  [
    `update records set body = (select body from records where trial_id = ${FIRST_TRIAL} and sequence = 2)
      where trial_id = ${FIRST_TRIAL} and sequence = 3`,
    /wrong records/,
  ],
  [`delete from trials where id = ${FIRST_TRIAL}`, /has lost published0-0/],
  [`update trials set status = 'queued' where id = ${FIRST_TRIAL}`, /looks finished/],
  ['delete from reviews', /lost its review/],
  [`update jobs set totals = replace(totals, '{"trials":', '{"trials":1')`, /a recount gives/],
  ['update jobs set ending = null', /was finished, and now is not/],
  ['delete from jobs', /is lost/],
]

/** An audit that cannot fail would prove nothing. */
export const brokenOnPurpose: Scenario = {
  async run(site) {
    const clients = new Clients(site)
    clients.start((await site.serve()).url)
    await clients.untilAcknowledged(1)
    await clients.complete()
    await site.audit()
    const store = await site.store()
    for (const [statement, finding] of BREAKAGES) {
      const breaking = store.db.transaction(async (db) => {
        await db.execute(sql.raw(statement))
        assert.match((await findProblems({ ...store, db }, site.ledger)).join('\n'), finding)
        db.rollback()
      })
      await assert.rejects(breaking, TransactionRollbackError)
    }
    return `The audit found all ${BREAKAGES.length} breakages.`
  },
}
