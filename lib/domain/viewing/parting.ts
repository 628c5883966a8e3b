import type { EpisodeRecord } from '../trial/episode'
import { readArguments } from '../trial/tool-arguments'
import { oneLine } from '../format'
import { digestOfValue } from '../values/hash'
import { toText } from '../values/json'

const LABEL_LENGTH = 200

/** Something that an Agent did or said, and the record that holds it. */
export interface Move {
  sequence: number
  label: string
}

/** Where two episodes first differ. A side is null when it has no such move left to make. */
export interface Parting {
  /** Answers are compared only when the actions are all the same, or there are none. */
  by: 'action' | 'answer'
  left: Move | null
  right: Move | null
}

interface EpisodeContrast {
  /** How many actions they have in common before they part. */
  same_actions: number
  parting: Parting | null
}

type Records = AsyncIterable<EpisodeRecord> | Iterable<EpisodeRecord>
type Moves = AsyncGenerator<{ sequence: number; name: string; content: unknown }, void>

/** A tool call and the step that carries it out are one action. A subagent's actions count where they stand. */
async function* actionsOf(records: Records): Moves {
  const awaited = new Map<number | undefined, number>()
  for await (const record of records) {
    const { sequence, parent } = record
    let calls = awaited.get(parent) ?? 0
    if (record.kind === 'model.call') {
      calls = record.tool_calls.length
      for (const { function: called } of record.tool_calls) {
        yield { sequence, name: called.name, content: readArguments(called.arguments) ?? called.arguments }
      }
    } else if (record.kind === 'environment.step') {
      if (calls > 0) calls -= 1
      else if (record.action !== '') yield { sequence, name: record.action, content: record.arguments }
    }
    if (calls > 0) awaited.set(parent, calls)
    else awaited.delete(parent)
  }
}

function answerOf(record: EpisodeRecord): string {
  if (record.kind === 'model.call') return record.text
  return record.kind === 'message' && record.role === 'assistant' ? toText(record.content) : ''
}

async function* answersOf(records: Records): Moves {
  for await (const record of records) {
    const content = answerOf(record).trim()
    if (content !== '') yield { sequence: record.sequence, name: '', content }
  }
}

async function nextMove(moves: Moves): Promise<{ digest: string; describe: () => Move } | null> {
  const { done, value } = await moves.next()
  if (done) return null
  const { sequence, name, content } = value
  return {
    digest: digestOfValue([name, content]),
    describe: () => ({ sequence, label: oneLine(`${name} ${toText(content)}`, LABEL_LENGTH) }),
  }
}

async function walk(by: Parting['by'], lefts: Moves, rights: Moves): Promise<[number, Parting | null]> {
  for (let same = 0; ; same += 1) {
    const [left, right] = [await nextMove(lefts), await nextMove(rights)]
    if (!left && !right) return [same, null]
    if (left?.digest !== right?.digest) {
      return [same, { by, left: left?.describe() ?? null, right: right?.describe() ?? null }]
    }
  }
}

/** Reads each episode only as far as it must, and holds one move of each at a time. */
export async function findParting(left: () => Records, right: () => Records): Promise<EpisodeContrast> {
  const [same_actions, parting] = await walk('action', actionsOf(left()), actionsOf(right()))
  if (parting) return { same_actions, parting }
  const [, inAnswers] = await walk('answer', answersOf(left()), answersOf(right()))
  return { same_actions, parting: inAnswers }
}
