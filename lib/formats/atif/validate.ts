import { isPlainObject, toText } from '@/lib/values/json'
import { time } from '@/lib/values/lenient'

interface AtifViolation {
  rule: string
  /** Such as `steps[2].metrics`. Empty for the root. */
  place: string
}

type Fields = Record<string, unknown>
type Report = (rule: string, place: string) => void

const words = (list: string): string[] => list.split(/\s+/)
const AGENT_ONLY = words('model_name reasoning_content reasoning_effort tool_calls metrics')

/** Each kind of object's required fields, then its optional ones. `extra` is allowed on any. */
const FIELDS = {
  root: [
    'schema_version agent steps',
    'session_id trajectory_id final_metrics continued_trajectory_ref subagent_trajectories notes',
  ],
  agent: ['name version', 'model_name tool_definitions'],
  totals: ['', 'total_prompt_tokens total_cached_tokens total_completion_tokens total_cost_usd total_steps'],
  step: [
    'step_id source message',
    `timestamp observation llm_call_count is_copied_context ${AGENT_ONLY.join(' ')}`,
  ],
  call: ['tool_call_id function_name arguments', ''],
  observation: ['results', ''],
  result: ['', 'source_call_id content subagent_trajectory_ref'],
  reference: ['', 'trajectory_id trajectory_path session_id'],
  metrics: [
    '',
    'prompt_tokens completion_tokens cached_tokens cost_usd prompt_token_ids completion_token_ids logprobs',
  ],
} as const

const MEDIA_TYPES = new Map([
  ['image', /^image\/(jpeg|png|gif|webp)$/],
  ['audio', /^audio\//],
])

const isSet = (value: unknown): boolean => value !== undefined && value !== null
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

function checkFields(value: unknown, kind: keyof typeof FIELDS, place: string, report: Report): Fields {
  if (!isPlainObject(value)) {
    report('an object is expected', place)
    return {}
  }
  const [required, optional] = FIELDS[kind]
  const known = words(`${required} ${optional} extra`)
  for (const key of words(required)) if (key && !isSet(value[key])) report(`${key} is required`, place)
  for (const key of Object.keys(value)) {
    if (!known.includes(key)) report(`unknown keys such as ${key} belong under extra`, place)
  }
  return value
}

function isPart(part: unknown): boolean {
  if (!isPlainObject(part)) return false
  if (part.type === 'text') return typeof part.text === 'string' && !isSet(part.source)
  const { source } = part
  if (!isPlainObject(source) || typeof source.path !== 'string' || isSet(part.text)) return false
  return MEDIA_TYPES.get(String(part.type))?.test(String(source.media_type)) ?? false
}

function checkContent(content: unknown, place: string, report: Report): void {
  if (!isSet(content) || typeof content === 'string') return
  if (Array.isArray(content) && content.every(isPart)) return
  report('content is a string, or parts whose fields agree with their type', place)
}

function checkActions(step: Fields, place: string, minor: number, report: Report): void {
  const callIds = listOf(step.tool_calls).map((value, index) => {
    const call = checkFields(value, 'call', `${place}.tool_calls[${index}]`, report)
    if (isSet(call.arguments) && !isPlainObject(call.arguments)) report('arguments is an object', place)
    return call.tool_call_id
  })
  if (!isSet(step.observation)) return
  const { results } = checkFields(step.observation, 'observation', `${place}.observation`, report)
  for (const [index, value] of listOf(results).entries()) {
    const at = `${place}.observation.results[${index}]`
    const result = checkFields(value, 'result', at, report)
    checkContent(result.content, at, report)
    if (isSet(result.source_call_id) && !callIds.includes(result.source_call_id)) {
      report('a source_call_id names a call in its own step', at)
    }
    for (const reference of listOf(result.subagent_trajectory_ref)) {
      const { trajectory_id, trajectory_path } = checkFields(reference, 'reference', at, report)
      if (minor >= 7 && !trajectory_id && !trajectory_path)
        report('a subagent reference has a trajectory_id or a trajectory_path', at)
    }
  }
}

function checkStep(step: Fields, place: string, report: Report): void {
  if (!['system', 'user', 'agent'].includes(toText(step.source)))
    report('source is system, user or agent', place)
  if (isSet(step.timestamp) && time.parse(step.timestamp) === null) report('a timestamp is ISO 8601', place)
  for (const key of step.source === 'agent' ? [] : AGENT_ONLY) {
    if (isSet(step[key])) report(`only an agent step has ${key}`, place)
  }
  if (step.llm_call_count === 0 && (isSet(step.metrics) || isSet(step.reasoning_content))) {
    report('a step whose llm_call_count is 0 has no metrics or reasoning', place)
  }
  if (isSet(step.metrics)) checkFields(step.metrics, 'metrics', `${place}.metrics`, report)
  checkContent(step.message, `${place}.message`, report)
}

/** The rules of ATIF 1.0 to 1.8 that a document breaks. None means that it is strictly valid. */
export function findAtifViolations(document: unknown): AtifViolation[] {
  const found: AtifViolation[] = []
  const report: Report = (rule, place) => void found.push({ rule, place })
  const root = checkFields(document, 'root', '', report)
  const minor = Number(/^ATIF-v1\.([0-8])$/.exec(toText(root.schema_version))?.[1])
  if (Number.isNaN(minor)) report('schema_version is one of ATIF-v1.0 to ATIF-v1.8', '')
  if (isSet(root.agent)) checkFields(root.agent, 'agent', 'agent', report)
  if (isSet(root.final_metrics)) checkFields(root.final_metrics, 'totals', 'final_metrics', report)
  if (listOf(root.steps).length === 0) report('there is at least one step', '')
  for (const [index, value] of listOf(root.steps).entries()) {
    const place = `steps[${index}]`
    const step = checkFields(value, 'step', place, report)
    if (step.step_id !== index + 1) report('step ids count from 1, in order', place)
    checkStep(step, place, report)
    checkActions(step, place, minor, report)
  }
  const childIds = new Set<unknown>()
  for (const [index, child] of listOf(root.subagent_trajectories).entries()) {
    const place = `subagent_trajectories[${index}]`
    const id = isPlainObject(child) ? child.trajectory_id : null
    if (!id || childIds.has(id)) report('an embedded subagent has a trajectory_id of its own', place)
    childIds.add(id)
    for (const inner of findAtifViolations(child))
      report(inner.rule, [place, inner.place].filter(Boolean).join('.'))
  }
  return found
}
