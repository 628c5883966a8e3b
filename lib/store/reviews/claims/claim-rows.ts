import { and, asc, eq, getTableColumns, lt, type SQL, sql } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { claims, jobs, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { type Claim, LEASE_MS } from '@/lib/domain/reviews/lease'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import type { ReviewSlot } from '@/lib/domain/reviews/slot'
import { findReviewerProblem } from '@/lib/domain/reviews/submission'
import type { Store } from '../../store'
import { isOfSlot } from './slot-state'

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

/** Held to the end of the transaction, so that seats are counted and taken by one reviewer at a time. */
export async function lockClaims({ db, projectId }: Store): Promise<void> {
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
export function loadClaims({ db, projectId }: Store, slot?: ReviewSlot): Promise<ClaimRow[]> {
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

export async function addClaim(
  db: Database,
  { trial_id, verifier_name }: ReviewSlot,
  claim: Claim,
): Promise<void> {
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
