import { holdsRole, type Role } from '@/lib/domain/team/access'
import { groupBy } from '@/lib/results/group'
import type { Store } from '../../store'
import { getReviewQueue, type ReviewGroup, type ReviewQueue, sumHolders } from './get-review-queue'

/** A Verifier's Trials in one Job or, without a `job`, in all of them. */
export interface ShownGroup extends Omit<ReviewGroup, 'job' | 'reviews_required'> {
  job: ReviewGroup['job'] | null
  /** Null where the Jobs differ. */
  reviews_required: number | null
}

interface ShownQueue extends Omit<ReviewQueue, 'groups'> {
  groups: ShownGroup[]
}

function merge(one: ShownGroup, other: ShownGroup): ShownGroup {
  return {
    job: null,
    verifier_name: one.verifier_name,
    is_audit: one.is_audit && other.is_audit,
    criteria: [...new Set([...one.criteria, ...other.criteria])],
    reviews_required: one.reviews_required === other.reviews_required ? one.reviews_required : null,
    awaiting: one.awaiting + other.awaiting,
    graded: one.graded + other.graded,
    open_to_reviewer: one.open_to_reviewer + other.open_to_reviewer,
    waiting_since: other.waiting_since < one.waiting_since ? other.waiting_since : one.waiting_since,
    holders: sumHolders([...one.holders, ...other.holders]),
  }
}

/**
 * Whoever may not see the Jobs gets one row for each Verifier. A Job's name may reveal its model, and a row for
 * each Job would show which Trials are by the same Agent.
 */
export async function getQueueFor(store: Store, reviewer: string | null, role: Role): Promise<ShownQueue> {
  const queue = await getReviewQueue(store, reviewer)
  if (holdsRole(role, 'member')) return queue
  const nameless = queue.groups.map((group): ShownGroup => ({ ...group, job: null }))
  const alike = groupBy(nameless, (group) => group.verifier_name)
  return { ...queue, groups: [...alike.values()].map((groups) => groups.reduce(merge)) }
}
