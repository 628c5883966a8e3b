import { and, asc, eq, getTableColumns, lt, type SQL, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { claims, jobs, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { type Claim, decideClaim, LEASE_MS } from '@/lib/domain/reviews/lease'
import { isSamePerson, listReviewers } from '@/lib/domain/reviews/reviewer'
import { findGradingObstacle, type ReviewSlot, type SlotState } from '@/lib/domain/reviews/slot'
import { findReviewerProblem } from '@/lib/domain/reviews/submission'
import { reviewsRequired, currentReviews } from '@/lib/domain/reviews/review'
import type { Store } from '../../store'
import { isOfSlot } from './slot-state'

type InProject = Pick<Store, 'db' | 'projectId'>

interface ClaimRow extends Claim, ReviewSlot {
  job_id: string
  live: boolean
}

/** The database's clock, as it reads after any wait for a lock. */
const NOW = sql`clock_timestamp()`
const LEASE_END = sql`${NOW} + make_interval(secs => ${LEASE_MS / 1000})`

export function checkReviewer(reviewer: string): void {
  const problem = findReviewerProblem(reviewer)
  if (problem) throw new TrialbookError('invalid_input', problem, { fields: { reviewer: problem } })
}

/** Held to the end of the transaction, so that claims are counted and made by one reviewer at a time. */
export async function lockClaims({ db, projectId }: InProject): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(hashtext('claims'), hashtext(${projectId}))`)
}

export function withClaimsLocked<Result>(
  store: Store,
  work: (locked: Store) => Promise<Result>,
): Promise<Result> {
  return store.db.transaction(async (db) => {
    const locked = { ...store, db }
    await lockClaims(locked)
    return work(locked)
  })
}

/** Oldest first, lapsed ones included. */
export function loadClaims({ db, projectId }: InProject, slot?: ReviewSlot): Promise<ClaimRow[]> {
  return db
    .select({
      ...getTableColumns(claims),
      job_id: jobs.id,
      live: sql<boolean>`${claims.expires_at} > ${NOW}`,
    })
    .from(claims)
    .innerJoin(trials, eq(trials.id, claims.trial_id))
    .innerJoin(jobs, eq(jobs.id, trials.job_id))
    .where(and(eq(jobs.project_id, projectId), slot && isOfSlot(claims, slot)))
    .orderBy(asc(claims.claimed_at))
}

export async function loadOwnClaims(store: Store, reviewer: string): Promise<ClaimRow[]> {
  return (await loadClaims(store)).filter((claim) => isSamePerson(claim.reviewer, reviewer))
}

function isRow(claim: ReviewSlot & Pick<Claim, 'reviewer'>): SQL | undefined {
  return and(isOfSlot(claims, claim), eq(claims.reviewer, claim.reviewer))
}

async function addClaim(db: Database, { trial_id, verifier_name }: ReviewSlot, claim: Claim): Promise<void> {
  await db
    .insert(claims)
    .values({ trial_id, verifier_name, ...claim, claimed_at: NOW, expires_at: LEASE_END })
}

export async function extendClaim(db: Database, claim: ClaimRow): Promise<void> {
  await db
    .update(claims)
    .set({ expires_at: LEASE_END })
    .where(and(isRow(claim), sql`${claims.expires_at} > ${NOW}`))
}

export async function dropClaims(db: Database, rows: readonly ClaimRow[]): Promise<void> {
  for (const claim of rows) await db.delete(claims).where(isRow(claim))
}

/** A lapsed claim is kept for a day, to tell a reviewer who comes back what happened. */
export async function dropOldClaims(db: Database): Promise<void> {
  await db.delete(claims).where(lt(claims.expires_at, sql`${NOW} - interval '1 day'`))
}

/**
 * Says why the reviewer may not claim or grade the slot. If they may, it gives null and drops their own claim and
 * any that they displace. The claims must be locked.
 */
export async function admitReviewer(
  locked: InProject,
  slot: SlotState,
  reviewer: string,
): Promise<string | null> {
  const rows = await loadClaims(locked, slot)
  const own = rows.filter((claim) => isSamePerson(claim.reviewer, reviewer))
  const claims = rows.filter(({ live }) => live)
  const needed = reviewsRequired(slot.verifier) - currentReviews(slot.reviews).length
  // A withdrawal does not take a Trial from those who have it open, however many they are.
  const isKept = slot.is_withdrawn && own.some(({ ahead }) => !ahead)
  const decision = isKept ? { displaces: null } : decideClaim({ needed, claims }, reviewer)
  const obstacle = findGradingObstacle({ ...slot, awaited: slot.awaited || isKept }, reviewer)
  if (decision && !obstacle) {
    await dropClaims(locked.db, [...own, ...rows.filter((claim) => claim === decision.displaces)])
    return null
  }
  const lapse = own.some(({ live, ahead }) => !live && !ahead) ? 'Your lease ran out. ' : ''
  return (
    lapse +
    (obstacle ?? `This Trial is being graded by ${listReviewers(claims)} under "${slot.verifier_name}".`)
  )
}

/** Null once the reviewer holds a new claim; otherwise why not. The claims must be locked. */
export async function claimSlot(
  locked: Store,
  slot: SlotState,
  reviewer: string,
  ahead = false,
): Promise<string | null> {
  const refusal = await admitReviewer(locked, slot, reviewer)
  if (refusal === null) await addClaim(locked.db, slot, { reviewer: reviewer.trim(), ahead })
  return refusal
}
