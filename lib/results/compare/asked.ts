import { AUDITABLE_STATUSES } from '@/lib/domain/reviews/audit'
import { inDrawOrder, isSampleOf } from '@/lib/domain/reviews/pair-sample'
import type { ComparedTrial } from '../schemas/comparison'
import type { PickSet, Preference } from '../schemas/preferences'
import type { Pairing } from './pairing'
import { originOf } from './same-trials'
import type { TaskMatching } from './shared-tasks'
import type { Side } from './side'
import { pairTrials } from './trial-pairs'

/** A pick as this pairing sees it, whichever side was the candidate when the question was asked. */
export interface SidedPick extends Omit<Preference['examples'][number], 'preference'> {
  state: PickSet['picks'][number]['state']
  preference: number | null
}

export interface Asked extends Pick<Preference, 'first' | 'is_random' | 'tag'> {
  set: PickSet
  picks: SidedPick[]
}

/** By a Trial's id and by its origin's, since a rescore or a reuse holds the same episode under another id. */
function indexTrials({ trials }: Side): Map<string, ComparedTrial> {
  return new Map(trials.flatMap((trial) => [trial.id, originOf(trial)].map((id) => [id, trial] as const)))
}

/** The Tasks that a sample is drawn from. Where a rescore has left no pin equal, their names match them. */
function listPairedTasks(pairing: Pairing, matching: TaskMatching, set: PickSet): string[] {
  const empty = new Set(set.empty_origins)
  const trials = [...pairing.candidate.trials, ...pairing.baseline.trials]
  const readable = new Set(
    trials.flatMap((trial) =>
      AUDITABLE_STATUSES.includes(trial.status) && !empty.has(originOf(trial)) ? trial.id : [],
    ),
  )
  const { pairs } = pairTrials(pairing, matching, readable)
  return (pairs.length > 0 ? pairs : pairTrials(pairing, 'name', readable).pairs).map(({ task }) => task)
}

/** What the picks are a random sample of: all of `paired`, or else those with one tag, or neither. */
function findScope(
  { job }: Side,
  paired: readonly string[],
  requests: readonly string[][],
  picks: readonly SidedPick[],
): Pick<Asked, 'is_random' | 'tag'> {
  const asked = picks.map(({ task }) => task)
  const all = [...new Set([...paired, ...asked])].map((task) => ({ task }))
  const order = inDrawOrder(all).map(({ task }) => task)
  const answered = new Set(picks.flatMap(({ task, state }) => (state === 'waiting' ? [] : task)))
  if (isSampleOf(order, requests, answered)) return { is_random: true, tag: null }
  const tags = new Map(job.tasks.map(({ name, tags }) => [name, tags]))
  const tag = tags.get(asked[0]!)?.find((each) => {
    const isTagged = (task: string): boolean => tags.get(task)?.includes(each) ?? false
    return asked.every(isTagged) && isSampleOf(order.filter(isTagged), requests, answered)
  })
  return { is_random: false, tag: tag ?? null }
}

/** What was asked with `own` as the candidate, about episodes that these two sides hold. */
function findAskedOf(own: Side, other: Side, first: Asked['first'], matching: TaskMatching): Asked[] {
  const sets = (own.job.pick_sets ?? []).filter(
    ({ compares }) => compares.candidate === own.agent.name && compares.baseline === other.agent.name,
  )
  if (sets.length === 0) return []
  const [ours, theirs] = [indexTrials(own), indexTrials(other)]
  return sets.flatMap((set) => {
    const isAsAsked = (set.compares.baseline_job_id ?? set.job_id) === other.job.id
    const lost = new Set<string>()
    const picks = set.picks.flatMap(({ trial_id, rival_id, origins, state, preference, reason }) => {
      const trial = ours.get(trial_id) ?? ours.get(origins?.trial_id ?? '')
      const rival = theirs.get(rival_id) ?? theirs.get(origins?.rival_id ?? '')
      if (!trial) return []
      if (!isAsAsked && (!rival || theirs.has(originOf(trial)))) {
        lost.add(trial.task)
        return []
      }
      const ids = [trial.id, rival?.id ?? rival_id] as const
      const [candidate_trial_id, baseline_trial_id] = first === 'candidate' ? ids : [ids[1], ids[0]]
      const signed = preference === null || first === 'candidate' ? preference : 0 - preference
      return { task: trial.task, candidate_trial_id, baseline_trial_id, state, preference: signed, reason }
    })
    if (picks.length === 0) return []
    const sent = set.requests ?? [picks.map(({ task }) => task)]
    const requests = sent.map((tasks) => tasks.filter((task) => !lost.has(task)))
    const paired = listPairedTasks({ candidate: own, baseline: other }, matching, set)
    return { set, first, picks, ...findScope(own, paired, requests, picks) }
  })
}

/** All that was asked about a pairing, on the Tasks that are being compared. People come first. */
export function findAsked({ candidate, baseline }: Pairing, matching: TaskMatching): Asked[] {
  return [
    ...findAskedOf(candidate, baseline, 'candidate', matching),
    ...findAskedOf(baseline, candidate, 'baseline', matching),
  ].sort((a, b) => Number(a.set.judge !== null) - Number(b.set.judge !== null))
}
