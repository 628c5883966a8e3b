import type { AgentPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { EpisodeRecord, Message } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { type Sample, sampleOf } from './finding'
import { type HiddenValue, HiddenValues } from './hidden-values'

export interface Leak extends HiddenValue {
  /** The first model call whose request holds the value. */
  request: number
}

export interface LeakScan {
  leaks: Sample<Leak>
  recorded_requests: number
  reconstructed_requests: number
  hidden_values: number
  too_many_values: boolean
  /** The last record that was read. */
  last_sequence: number
}

interface LeakSubject {
  task: Pick<TaskPlan, 'instructions' | 'input' | 'expected'>
  agent: Pick<AgentPlan, 'instructions' | 'prompt' | 'prompt_code'>
  isImport: boolean
  /** Gives the episode from its start, each time that it is called. */
  readRecords(): AsyncIterable<EpisodeRecord> | Iterable<EpisodeRecord>
}

/** Roles are ignored: a Harness writes the system message, and can put words in any other. */
function sentIn({ content, tool_calls = [] }: Message): unknown[] {
  const parts: unknown[] = Array.isArray(content) ? content : [content]
  return [
    ...parts.map((part) => (isPlainObject(part) && 'type' in part ? part.text : part)),
    ...tool_calls.map((call) => call.function.arguments),
  ]
}

/** What the Agent may know once this record is made: what it was shown, and what it said or did. */
function learnedFrom(record: EpisodeRecord): unknown[] {
  switch (record.kind) {
    case 'environment.reset':
      return [record.observation]
    case 'environment.step':
      return [record.action, record.arguments, record.observation, record.error]
    case 'model.call':
      return [
        record.text,
        record.reasoning,
        record.error,
        ...record.tool_calls.flatMap(({ function: called }) => [called.name, called.arguments]),
      ]
    case 'message':
      return record.role === 'assistant' || record.role === 'tool' ? [record.content] : []
  }
}

/** An import declares no instructions, and a classifier's system message has to name its labels. */
function listedLabels(messages: Message[], { index }: HiddenValues): string[] {
  const sent = messages.filter(({ role }) => role === 'system').flatMap(sentIn)
  const found = sent.flatMap((value) => [...index.findIn(toText(value))])
  return found
    .filter(({ source, text }) => source === 'expected' && /^\p{L}+$/u.test(text))
    .map(({ text }) => text)
}

/** Reads the episode twice, because a value may be sent before the record that shows it to be hidden. */
export async function scanForLeaks({ task, agent, isImport, readRecords }: LeakSubject): Promise<LeakScan> {
  const hidden = new HiddenValues(task.expected)
  const counts = { recorded_requests: 0, reconstructed_requests: 0, last_sequence: 0 }
  for await (const record of readRecords()) {
    hidden.collect(record)
    if (record.kind === 'model.call')
      counts[record.reconstructed ? 'reconstructed_requests' : 'recorded_requests'] += 1
    counts.last_sequence = record.sequence
  }

  const seen = new Set<HiddenValue>()
  function* firstSeenIn(values: unknown[]): Generator<HiddenValue> {
    for (const value of values) {
      for (const found of hidden.index.findIn(toText(value))) {
        if (seen.has(found)) continue
        seen.add(found)
        yield found
      }
    }
  }
  const learn = (values: unknown[]): void => void [...firstSeenIn(values)]

  const leaks: Leak[] = []
  learn([task.instructions, task.input, agent.instructions, agent.prompt, agent.prompt_code])
  for await (const record of counts.recorded_requests > 0 ? readRecords() : []) {
    if (seen.size === hidden.index.size) break
    if (record.kind === 'model.call' && !record.reconstructed) {
      if (isImport) learn(listedLabels(record.messages, hidden))
      for (const value of firstSeenIn(record.messages.flatMap(sentIn)))
        leaks.push({ ...value, request: record.sequence })
    }
    learn(learnedFrom(record))
  }
  return {
    ...counts,
    leaks: sampleOf(leaks),
    hidden_values: hidden.index.size,
    too_many_values: hidden.overflowed,
  }
}
