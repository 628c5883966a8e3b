import { isDeepStrictEqual } from 'node:util'
import { readForm } from '@/lib/domain/form'
import { type Audit, createAuditBatch, defineAudit } from '@/lib/domain/reviews/audit'
import { type ComparedAgents, PREFERENCE_CRITERION } from '@/lib/domain/reviews/preference'
import {
  type PairsOutcome,
  type PreferenceTerms,
  preferenceTermsSchema,
} from '@/lib/domain/reviews/preference-request'
import { countWhere } from '@/lib/values/iterables'
import { sendBatch, withJobLocked } from '../audits/send-batch'
import { findJob } from '../jobs/job-row'
import { loadHumanVerifiers } from '../reviews/human-verifiers'
import type { Store } from '../store'
import { loadSentPairs } from './load-pick-sets'
import { type PairingRequest, selectPairs } from './select-pairs'

/** Reviewers see it, so it names no Agent. */
const NAME = 'Which is better?'

/**
 * An audit of the Job with these very terms that the first `sample` of `order` can join, and the Tasks that it holds. Two
 * selections must not mix, so failing that it is a new audit, under the first name that is free.
 */
async function chooseAudit(
  store: Store,
  jobId: string,
  compares: ComparedAgents,
  { question, reviewers, sample }: { question: string; reviewers: number; sample: number },
  order: readonly string[],
): Promise<{ audit: Audit; held: Set<string> }> {
  const job = await findJob(store, jobId)
  const rubric = { instructions: question, criteria: [PREFERENCE_CRITERION], minimum: null }
  const present = (await loadHumanVerifiers(store.db, job)).map(({ verifier }) => verifier as Audit)
  const audit = { ...defineAudit(NAME, rubric, reviewers), compares }
  const fitting: { audit: Audit; held: Set<string>; lacking: number }[] = []
  for (const each of present) {
    if (each.content_hash !== audit.content_hash || !isDeepStrictEqual(each.compares, compares)) continue
    const sent = await loadSentPairs(store, jobId, each.name)
    const held = new Set(sent.flatMap(({ task, withdrawn_at }) => (withdrawn_at ? [] : task)))
    const lacking = countWhere(order.slice(0, sample), (task) => !held.has(task))
    const drawn = new Set(order.slice(0, Math.max(sample, sent.length)))
    if (lacking === 0 || sent.every(({ task }) => drawn.has(task)))
      fitting.push({ audit: each, held, lacking })
  }
  const [fullest] = fitting.sort((a, b) => a.lacking - b.lacking)
  if (fullest) return fullest
  const taken = new Set([...job.plan.verifiers, ...present].map(({ name }) => name))
  for (let number = 2; taken.has(audit.name); number += 1) audit.name = `${NAME} ${number}`
  return { audit, held: new Set() }
}

/** Sends two Agents' shared Tasks to people. A repeat adds nothing. */
export async function requestPreferences(
  outer: Store,
  request: PairingRequest & PreferenceTerms & { is_preview?: boolean },
): Promise<PairsOutcome> {
  const terms = readForm(preferenceTermsSchema, request)
  const { job, compares, pairs, shared_tasks } = await selectPairs(outer, request)
  const { is_preview = false } = request
  return withJobLocked(outer, job.id, async (store) => {
    const { sample = pairs.length } = terms
    const order = pairs.map(({ task }) => task)
    const { audit, held } = await chooseAudit(store, job.id, compares, { ...terms, sample }, order)
    const drawn = pairs.slice(0, sample).filter(({ task }) => !held.has(task))
    const already_sent = countWhere(pairs, ({ task }) => held.has(task))
    if (!is_preview) await sendBatch(store, job.id, createAuditBatch(audit, new Date().toISOString(), drawn))
    const counts = { shared_tasks, pairs: pairs.length, already_sent, sent: drawn.length }
    return { job_id: job.id, name: audit.name, compares, reviewers: terms.reviewers, ...counts, is_preview }
  })
}
