import { digestOfValue } from '@/lib/values/hash'
import type { AuditEntry } from './audit'

interface Sendable {
  trial_id: string
  agent: string
}

/** What an audit holds already, by Trial. */
type Sent = ReadonlyMap<string, AuditEntry>

/** Uniform and without replacement: the Trials whose seeded hashes come first, in their own order. Those sent before count. */
export function drawSample<Trial extends { trial_id: string }>(
  sendable: readonly Trial[],
  sent: Sent,
  { sample, seed }: { sample: number | null; seed: string },
): { drawn: Trial[]; already_sent: number } {
  const unsent = sendable.filter(({ trial_id }) => !sent.has(trial_id))
  const already_sent = sendable.length - unsent.length
  if (sample === null) return { drawn: unsent, already_sent }
  const lots = unsent.map((trial) => ({ trial, lot: digestOfValue([seed, trial.trial_id]) }))
  const first = lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)).slice(0, Math.max(0, sample - already_sent))
  const drawn = new Set(first.map(({ trial }) => trial))
  return { drawn: unsent.filter((trial) => drawn.has(trial)), already_sent }
}

/**
 * For a draw from all of each Agent's Trials: the entries that record it. It makes a random sample only if what the
 * audit held was drawn from the same Trials. Chosen Trials stay unmarked, since people may have graded them first.
 */
export function markRandom(
  sendable: readonly Sendable[],
  sent: Sent,
  drawn: readonly Sendable[],
): { entries: (Sendable & AuditEntry)[]; is_random: boolean } {
  const counts = new Map<string, number>()
  for (const { agent } of sendable) counts.set(agent, (counts.get(agent) ?? 0) + 1)
  const held = sendable.filter(({ trial_id }) => sent.has(trial_id))
  return {
    entries: drawn.map((trial) => ({ ...trial, sampled_from: counts.get(trial.agent) })),
    is_random: held.every(({ trial_id, agent }) => sent.get(trial_id)?.sampled_from === counts.get(agent)),
  }
}
