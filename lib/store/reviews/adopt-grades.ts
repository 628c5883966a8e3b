import { inArray } from 'drizzle-orm'
import { reviews } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { type AuditEntry, createAuditBatch, listChangedTerms } from '@/lib/domain/reviews/audit'
import {
  gradesShownTo,
  historyOf,
  isSameGrade,
  type JobGrades,
  type TrialGrades,
} from '@/lib/domain/reviews/grades'
import { describeScores, type Review, currentReviews } from '@/lib/domain/reviews/review'
import { hostedTrialId, matchKeyOf } from '@/lib/hosted/publishing'
import { groupBy } from '@/lib/results/group'
import type { Adoption } from '@/lib/results/schemas/reviews'
import { deriveId } from '@/lib/values/hash'
import { passOnWithdrawal } from '../audits/withdraw-audit'
import { loadTrialStates } from '../jobs/get-job'
import { findJob, type JobRow } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { listGrades } from './list-grades'
import { passOnReview } from './pass-on-review'

const CHANGING_PARTS = ['sampled_from', 'withdrawn_at', 'resent_at'] as const

interface TrialMatcher {
  byId(id: string): string | undefined
  find(theirs: TrialGrades): string | undefined
}

/** Finds this store's id for a Trial of the other store. An import's attempts are renumbered as it grows, so only ids can match those. */
async function trialMatcher(store: Store, job: JobRow, hostedJobId?: string): Promise<TrialMatcher> {
  const own = await loadTrialStates(store, job.id)
  const byHostedId = new Map(own.map(({ id }) => [hostedJobId ? hostedTrialId(hostedJobId, id) : id, id]))
  const byName = new Map(own.map((trial) => [matchKeyOf(trial), trial.id]))
  const ownIds = new Set(byName.values())
  const byId: TrialMatcher['byId'] = (id) =>
    ownIds.has(id) ? id : byHostedId.get(hostedJobId ? id : hostedTrialId(job.id, id))
  const isRun = job.plan.origin.kind === 'run'
  return { byId, find: (theirs) => (isRun ? byName.get(matchKeyOf(theirs)) : byId(theirs.trial_id)) }
}

/** The reviews by one person that the other store has and this one lacks. Null where the two histories conflict. */
function continueHistory(trial_id: string, ours: Review[], theirs: Review[]): Review[] | null {
  if (theirs.some((review, index) => ours[index] && !isSameGrade(ours[index], review))) return null
  const history = [...ours]
  for (const review of theirs.slice(ours.length)) {
    const earlier = history.at(-1)
    const corrects = earlier && review.corrects && { ...review.corrects, review_id: earlier.id }
    // It keeps its id, by which the other store knows it when the Job is published again.
    history.push({ ...review, trial_id, ...(corrects && { corrects }) })
  }
  return history.slice(ours.length)
}

/** Ids are unique in a database, which may hold the hosted Job too, or two Jobs that were recorded as one. */
async function withFreeIds({ db }: Store, history: Review[]): Promise<Review[]> {
  const rows = await db
    .select({ id: reviews.id, trial_id: reviews.trial_id })
    .from(reviews)
    .where(
      inArray(
        reviews.id,
        history.map(({ id }) => id),
      ),
    )
  return history.map((review) => {
    const { trial_id, corrects } = review
    const free = (id: string): string =>
      rows.some((row) => row.id === id && row.trial_id !== trial_id) ? deriveId('rev', [trial_id, id]) : id
    return {
      ...review,
      id: free(review.id),
      ...(corrects && { corrects: { ...corrects, review_id: free(corrects.review_id) } }),
    }
  })
}

/**
 * Adds the audits and reviews that another store's copy of the Job has and this one lacks. It replaces none.
 * They reach this store's rescores and reuses as if they had been given here. `hostedJobId` names the other copy where that is the hosted one.
 */
export async function adoptGrades(
  store: Store,
  jobId: string,
  other: JobGrades,
  hostedJobId?: string,
): Promise<Adoption> {
  const adoption: Adoption = { added: 0, clashes: [] }
  if (other.items.length === 0) return adoption
  const job = await findJob(store, jobId)
  const matcher = await trialMatcher(store, job, hostedJobId)
  const stored = await listGrades(store, jobId)
  const shown = new Set(
    gradesShownTo(null, job.plan.verifiers, stored).items.flatMap(({ reviews }) => reviews),
  )
  const own = new Map(stored.items.map((grades) => [grades.trial_id, grades]))
  const matched = other.items.flatMap((theirs) => {
    const id = matcher.find(theirs)
    return id ? [{ id, theirs, ours: own.get(id) }] : []
  })

  async function record(steps: Step[], subject: string): Promise<boolean> {
    try {
      await recordAll(createStoreRecorder(store, jobId), steps)
      for (const step of steps) if (step.type === 'add_review') await passOnReview(store, jobId, step.review)
      return true
    } catch (error) {
      if (!isTrialbookError(error) || error.code === 'unavailable') throw error
      adoption.clashes.push(`${subject} is left out. ${error.message}`)
      return false
    }
  }

  // Two audits may share a name and ask different things. A grade under one must not count under the other.
  const unlike = new Set<string>()
  for (const audit of other.audits) {
    const isThis = ({ name }: { name: string }): boolean => name === audit.name
    const changed = listChangedTerms(stored.audits.find(isThis) ?? audit, audit)
    if (changed.length > 0) {
      const cause = `Another of that name differs in its ${changed.join(' and ')}.`
      adoption.clashes.push(`The audit "${audit.name}" is left out, with its reviews. ${cause}`)
      unlike.add(audit.name)
      continue
    }
    const sent = matched.flatMap(({ id, theirs, ours }) => {
      const [entry, known] = [theirs.audits.find(isThis), ours?.audits.find(isThis)]
      const isNews = (part: keyof AuditEntry): boolean =>
        entry?.[part] !== undefined && entry[part] !== known?.[part]
      if (!entry || (known && !CHANGING_PARTS.some(isNews))) return []
      return {
        ...entry,
        trial_id: id,
        rival_id: entry.rival_id && (matcher.byId(entry.rival_id) ?? entry.rival_id),
      }
    })
    for (const [at, batch] of groupBy(sent, (each) => each.requested_at))
      await record(
        [{ type: 'plan_audit', ...createAuditBatch(audit, at, batch) }],
        `The audit "${audit.name}"`,
      )
    const withdrawn = sent.flatMap(({ trial_id, withdrawn_at: at }) => (at ? [[trial_id, at] as const] : []))
    await passOnWithdrawal(store, job, audit, new Map(withdrawn))
  }

  for (const { id, theirs, ours } of matched) {
    const given = theirs.reviews.filter(({ verifier_name }) => !unlike.has(verifier_name))
    for (const current of currentReviews(given)) {
      const subject = `${current.reviewer}'s grade of ${id} (${describeScores(current)})`
      const history = historyOf(ours?.reviews ?? [], current)
      const missing = continueHistory(id, history, historyOf(given, current))
      if (missing?.length) {
        const steps = (await withFreeIds(store, missing)).map((review): Step => ({
          type: 'add_review',
          review,
        }))
        if (await record(steps, subject)) adoption.added += missing.length
      }
      const here = history.at(-1)
      if (missing || !here) continue
      // The sender may name anyone, so the answer must not depend on a withheld grade's scores.
      if (!shown.has(here)) adoption.clashes.push(`${subject} is left out. Their earlier grade stands.`)
      else if (describeScores(here) !== describeScores(current))
        adoption.clashes.push(`${subject} is left out. Their grade of ${describeScores(here)} stands.`)
    }
    const finals = given.filter(
      (final) =>
        final.settles &&
        !ours?.reviews.some((each) => isSameGrade(each, final) && each.created_at === final.created_at),
    )
    for (const final of finals) {
      const steps = (await withFreeIds(store, [{ ...final, trial_id: id }])).map((review): Step => ({
        type: 'add_review',
        review,
      }))
      if (await record(steps, `${final.reviewer}'s final grade of ${id}`)) adoption.added += 1
    }
  }
  return adoption
}
