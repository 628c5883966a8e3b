import type { AgentPlan } from '@/lib/domain/job/plan'
import { SHORT_COMMIT_LENGTH } from '@/lib/values/format'
import { stringifyJson } from '@/lib/values/json'
import { formatGitState } from '@/lib/viewing/labels'
import { groupBy } from '../group'
import type { Change, Pair } from '../schemas/comparison'
import type { Comparison } from './comparison'
import type { Pairing } from './pairing'
import { labelPair } from './sentence'
import type { Side } from './side'

const NOT_RECORDED = 'not recorded'

function shortDigest(digest: string | null | undefined): string | null {
  return digest?.replace(/^\w+:/, '').slice(0, SHORT_COMMIT_LENGTH) ?? null
}

/** An import does not say what it was told, so its lack of a text is no change. */
function promptChanges({ baseline, candidate }: Pairing): Change[] {
  if (![baseline, candidate].every(({ job }) => typeof job.instructions === 'string')) return []
  const texts: [string, (side: Side) => string | null | undefined][] = [
    ['Instructions', ({ job }) => job.instructions],
    ["Agent's instructions", ({ agent }) => agent.instructions],
    ['Prompt', ({ agent }) => agent.prompt ?? agent.prompt_code],
  ]
  return texts.flatMap(([name, textOf]): Change[] => {
    const [before, after] = [textOf(baseline) ?? '', textOf(candidate) ?? '']
    return before === after ? [] : [{ kind: 'prompt', name, before, after }]
  })
}

function changeOf(kind: Change['kind'], name: string, before: string | null, after: string | null): Change[] {
  return before === after ? [] : [{ kind, name, before, after }]
}

function settingChanges({ baseline, candidate }: Pairing): Change[] {
  const [before, after] = [baseline.agent.settings, candidate.agent.settings]
  if (before && after) {
    const show = (value: unknown): string | null => (value === undefined ? null : stringifyJson(value))
    const names = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort()
    return names.flatMap((name) => changeOf('setting', name, show(before[name]), show(after[name])))
  }
  if ((!before && !after) || baseline.agent.content_hash === candidate.agent.content_hash) return []
  const show = (settings: AgentPlan['settings']): string =>
    settings ? stringifyJson(settings) : NOT_RECORDED
  return changeOf('setting', 'Settings', show(before), show(after))
}

function harnessChanges(before: AgentPlan, after: AgentPlan): Change[] {
  const hashes = [before.harness_hash, after.harness_hash]
  const isEdited = before.harness === after.harness && !hashes.includes(null) && hashes[0] !== hashes[1]
  return [
    ...changeOf('harness', 'Harness', before.harness, after.harness),
    ...(isEdited
      ? changeOf(
          'harness',
          "Harness's code",
          shortDigest(before.harness_hash),
          shortDigest(after.harness_hash),
        )
      : []),
    ...changeOf('harness', 'Version', before.version, after.version),
  ]
}

/** Such as a variable that its code reads. Only a digest of each value is kept, and only by a Job that kept settings too. */
function unpinnedChanges(before: AgentPlan, after: AgentPlan): Change[] {
  if (!before.settings || !after.settings) return []
  return Object.keys({ ...before.unpinned, ...after.unpinned }).flatMap((name) =>
    changeOf(
      'other',
      `Digest of ${name}`,
      shortDigest(before.unpinned?.[name]),
      shortDigest(after.unpinned?.[name]),
    ),
  )
}

/** A package that only one side imports shows as a change of its code. */
function packageChanges({ packages: before = {} }: AgentPlan, { packages: after = {} }: AgentPlan): Change[] {
  return Object.entries(before).flatMap(([name, version]) =>
    changeOf('other', `Package ${name}`, version, after[name] ?? version),
  )
}

/** An import's Verifiers have names of our making, and often no pin. */
function verifierChanges({ baseline, candidate }: Pairing): Change[] {
  const [before, after] = [baseline.job.plan.verifiers, candidate.job.plan.verifiers]
  if ([...before, ...after].some(({ content_hash }) => content_hash === null)) return []
  const show = (verifiers: typeof before): string =>
    verifiers
      .map(({ name }) => name)
      .sort()
      .join(', ') || 'none'
  const edits = before.flatMap(({ name, content_hash }) => {
    const now = after.find((each) => each.name === name)?.content_hash ?? content_hash
    return changeOf('other', `Pin of the Verifier ${name}`, shortDigest(content_hash), shortDigest(now))
  })
  return [...changeOf('other', 'Verifiers', show(before), show(after)), ...edits]
}

/** Two runs of one commit may still differ, where either had changes that were not committed. */
function commitChanges({ baseline, candidate }: Pairing): Change[] {
  const [before, after] = [baseline.job.plan.git, candidate.job.plan.git]
  if (baseline.job === candidate.job) return []
  if (before?.commit === after?.commit && !before?.dirty && !after?.dirty) return []
  const show = (git: typeof before): string => (git ? formatGitState(git) : NOT_RECORDED)
  const name = show(before) === show(after) ? 'Uncommitted changes (may differ)' : 'Commit'
  return [{ kind: 'commit', name, before: show(before), after: show(after) }]
}

/** What differs from the baseline to the candidate, as far as the two Jobs recorded it. */
export function findChanges(pairing: Pairing): Change[] {
  const [before, after] = [pairing.baseline.agent, pairing.candidate.agent]
  const named = [
    ...promptChanges(pairing),
    ...changeOf('model', 'Model', before.model, after.model),
    ...settingChanges(pairing),
    ...harnessChanges(before, after),
  ]
  const isExplained = named.some(({ name }) => name !== 'Instructions') || before.name !== after.name
  const rest =
    isExplained || !before.content_hash || !after.content_hash
      ? []
      : changeOf('other', "Agent's pin", shortDigest(before.content_hash), shortDigest(after.content_hash))
  return [
    ...named,
    ...rest,
    ...unpinnedChanges(before, after),
    ...packageChanges(before, after),
    ...verifierChanges(pairing),
    ...commitChanges(pairing),
  ]
}

export interface ListedChange extends Change {
  /** Its name, with the candidates that it concerns unless it concerns them all. */
  label: string
}

/** The changes of several pairs, each once. */
export function listChanges(
  comparison: Pick<Comparison, 'benchmarks' | 'jobs'>,
  pairs: readonly Pair[],
): ListedChange[] {
  const all = pairs.flatMap((pair) => pair.changes.map((change) => ({ change, pair })))
  const alike = groupBy(all, ({ change }) => JSON.stringify(change))
  const listed = [...alike.values()].map((own) => {
    const { change } = own[0]!
    const isOneJob = pairs.every((pair) => pair.candidate_job_id === pairs[0]?.candidate_job_id)
    const names = own.map(({ pair }) => (isOneJob ? pair.candidate : labelPair(comparison, pair).candidate))
    return {
      ...change,
      label: own.length < pairs.length ? `${change.name} of ${names.join(', ')}` : change.name,
    }
  })
  const byKind = [...groupBy(listed, ({ kind }) => kind).values()].flat()
  return byKind.sort((a, b) => Number(a.kind === 'commit') - Number(b.kind === 'commit'))
}

/** A value beside its change's label. */
export function formatChangedValue({ kind }: Change, value: string | null): string {
  return value ?? (kind === 'setting' ? 'not set' : 'not given')
}

/** Where the same Agents ran again, and nothing that their Jobs record tells the runs apart. */
export function describeNoChange(pairs: readonly Pair[]): string | null {
  const isSame =
    pairs.length > 0 && pairs.every(({ same_agent_pin, changes }) => same_agent_pin && !changes[0])
  return isSame ? 'No change is recorded in the prompt, model, settings, Harness or commit.' : null
}
