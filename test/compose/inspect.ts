import { join } from 'node:path'
import { composeZip } from './zip'
import { readRun } from '../read-run'
import { temporaryFolder } from '../temporary-folder'

export function header(fields = {}, spec = {}) {
  const run = { task: 'sums', task_id: 'T1', run_id: 'R1', created: '2026-03-01T10:00:00-05:00' }
  return { version: 2, status: 'success', eval: { ...run, model: 'acme/small', ...spec }, ...fields }
}

export const user = (content) => ({ role: 'user', content })

export const tokens = (input, output, rest = {}) => ({
  input_tokens: input,
  output_tokens: output,
  total_tokens: input + output,
  ...rest,
})

export function modelEvent(reply = {}, { usage = tokens(10, 2), ...fields }: Record<string, unknown> = {}) {
  const choices = [{ message: { role: 'assistant', content: '4', ...reply }, stop_reason: 'stop' }]
  return { event: 'model', model: 'acme/small', input: [user('2+2?')], output: { choices, usage }, ...fields }
}

/** The events within a span, which may be spans themselves. */
export function span(type: string, name: string, events) {
  const id = `${type} ${name}`
  const inside = events.map((event) => ({
    [event.event === 'span_begin' ? 'parent_id' : 'span_id']: id,
    ...event,
  }))
  return [{ event: 'span_begin', id, type, name }, ...inside, { event: 'span_end', id }]
}

export function sample(id, fields = {}) {
  return {
    id,
    epoch: 1,
    input: '2+2?',
    target: '4',
    events: [modelEvent()],
    scores: { match: { value: 'C' } },
    ...fields,
  }
}

export function evalLog(head, samples) {
  const name = head.status === 'started' ? '_journal/start.json' : 'header.json'
  return composeZip([
    [name, head],
    ...samples.map((each) => [`samples/${each.id}_epoch_${each.epoch}.json`, each]),
  ])
}

/** Under a name that says nothing of the format. */
export function readLog(content) {
  return readRun(join(temporaryFolder({ log: content }), 'log'))
}

export function readSamples(...samples) {
  return readLog(header({ samples }))
}
