import { isDeepStrictEqual } from 'node:util'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { EpisodeRecord, StepRecord } from '@/lib/domain/trial/episode'
import { stringifyJson } from '@/lib/values/json'
import type { Action, Entry } from './entry'

/** The tools of tau-bench's domains that leave the database as it is. */
const READ_ONLY = /^(get_|find_|list_|search_|calculate$|think$|respond$|transfer_to_human)/

type Findings = Pick<VerifierResult, 'feedback' | 'evidence' | 'scores' | 'citations'>

interface Changes {
  /** Expected, and made just so. */
  matched: Action[]
  missing: Action[]
  unexpected: StepRecord[]
}

interface Fault {
  summary: string
  detail: string
  step?: StepRecord
}

function compareChanges(expected: readonly Action[], records: readonly EpisodeRecord[]): Changes {
  const unexpected = records
    .filter((record) => record.kind === 'environment.step')
    .filter(
      ({ action, observation }) =>
        !READ_ONLY.test(action) && !/^(Error|Unknown action)/.test(String(observation)),
    )
  const changes: Changes = { matched: [], missing: [], unexpected }
  for (const action of expected.filter(({ name }) => !READ_ONLY.test(name))) {
    const index = unexpected.findIndex(
      (step) => step.action === action.name && isDeepStrictEqual(step.arguments, action.kwargs),
    )
    if (index >= 0) unexpected.splice(index, 1)
    changes[index >= 0 ? 'matched' : 'missing'].push(action)
  }
  return changes
}

function differingArguments({ kwargs }: Action, step: StepRecord): string[] {
  const names = Object.keys({ ...kwargs, ...step.arguments })
  return names.filter((name) => !isDeepStrictEqual(kwargs[name], step.arguments[name]))
}

function describeCall(label: string, name: string, given: unknown): string {
  return `${label}: ${name} ${stringifyJson(given)}`
}

/** Sets each expected call that was not made beside the nearest one that was. */
function findFaults({ missing, unexpected }: Changes): Fault[] {
  const unpaired = new Set(unexpected)
  const unmet = missing.map((action): Fault => {
    const { name, kwargs } = action
    const [nearest] = [...unpaired]
      .filter((step) => step.action === name)
      .map((step) => ({ step, names: differingArguments(action, step) }))
      .sort((a, b) => a.names.length - b.names.length)
    if (!nearest) {
      return {
        summary: `An expected ${name} was never made.`,
        detail: describeCall('Never made', name, kwargs),
      }
    }
    const { step, names } = nearest
    unpaired.delete(step)
    const lines = names.flatMap((key) => [
      `${name}, ${key}`,
      `  Expected: ${stringifyJson(kwargs[key])}`,
      `  Actual: ${stringifyJson(step.arguments[key])}`,
    ])
    return { summary: `The call to ${name} differs in ${names.join(', ')}.`, detail: lines.join('\n'), step }
  })
  const extra = [...unpaired].map((step) => ({
    summary: `A call to ${step.action} was not expected.`,
    detail: describeCall('Not expected', step.action, step.arguments),
    step,
  }))
  return [...unmet, ...extra]
}

function describeReward({ reward, info }: Entry, faults: readonly Fault[]): string {
  if (reward >= 1) return 'The database ended as expected.'
  if (info.reward_info === null)
    return 'The conversation never ended, so tau-bench gave 0 without checking it.'
  const checks = info.reward_info?.info
  if (!checks) return ''
  const unsaid = Object.entries(checks.outputs ?? {}).flatMap(([output, said]) => (said ? [] : `"${output}"`))
  if (unsaid.length > 0) return `The Agent never told the user ${unsaid.join(', ')}.`
  return `The database did not end as expected. ${faults[0]?.summary ?? ''}`.trim()
}

/** tau-bench compares databases by hash. Setting the expected changes beside those made shows where they part. */
export function findingsOf(entry: Entry, records: readonly EpisodeRecord[]): Findings {
  const changes = compareChanges(entry.info.task?.actions ?? [], records)
  const { r_actions = null, r_outputs = null, outputs } = entry.info.reward_info?.info ?? {}
  // Other calls can reach the same database, so after a pass the differences are no fault.
  const faults = entry.reward < 1 && entry.info.task ? findFaults(changes) : []
  return {
    feedback: describeReward(entry, faults),
    evidence: [
      ...faults.map(({ detail }) => detail),
      ...changes.matched.map(({ name }) => `Made as expected: ${name}`),
      ...Object.entries(outputs ?? {}).map(
        ([output, said]) => `${said ? 'Told' : 'Never told'} the user: ${output}`,
      ),
    ],
    scores: { ...(r_actions !== null && { r_actions }), ...(r_outputs !== null && { r_outputs }) },
    citations: faults.flatMap(({ step }) => step?.sequence ?? []),
  }
}
