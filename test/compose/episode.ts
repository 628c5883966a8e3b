import {
  EPISODE_SCHEMA,
  type EpisodeRecord,
  type ModelCallRecord,
  type StepRecord,
  type ToolCall,
} from '@/lib/domain/trial/episode'
import type { Step } from '@/lib/domain/recorder'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { composeJob } from './job'

const UNTIMED = {
  schema: EPISODE_SCHEMA,
  started_at: null,
  ended_at: null,
  duration_ms: null,
  error: null,
} as const

export function stepAt(sequence: number, fields: Partial<StepRecord> = {}): StepRecord {
  return {
    ...UNTIMED,
    kind: 'environment.step',
    sequence,
    turn: sequence,
    action: 'look',
    arguments: {},
    observation: `Room ${sequence}.`,
    reward: null,
    terminated: null,
    truncated: null,
    info: {},
    view: null,
    ...fields,
  }
}

export function callAt(sequence: number, fields: Partial<ModelCallRecord> = {}): ModelCallRecord {
  return {
    ...UNTIMED,
    kind: 'model.call',
    sequence,
    turn: sequence,
    model: null,
    messages: [],
    messages_offset: 0,
    message_count: (fields.messages_offset ?? 0) + (fields.messages?.length ?? 0),
    tools: [],
    text: '',
    tool_calls: [],
    finish_reason: null,
    usage: UNREPORTED_CALL,
    ...fields,
  }
}

export function toolCall(name: string, input: object, id = 'c'): ToolCall {
  return { id, type: 'function', function: { name, arguments: JSON.stringify(input) } }
}

export function stepsUpTo(count: number): StepRecord[] {
  return Array.from({ length: count }, (_, index) => stepAt(index + 1))
}

/** A Job of one Trial with these records. Its artifact `answer.txt` holds `answer`. */
export function composeEpisode(name: string, records: EpisodeRecord[], answer?: string) {
  const { id, trials, steps } = composeJob(name, [{ task: name, text: answer }])
  return {
    id,
    key: { trial_id: trials[0]!.id, execution_id: 0 },
    steps: steps.map((step): Step => (step.type === 'append_records' ? { ...step, records } : step)),
  }
}
