import type { EpisodeRecord, ModelCallRecord } from '@/lib/domain/trial/episode'
import { readArguments } from '@/lib/domain/trial/tool-arguments'
import { oneLine } from '@/lib/values/format'
import { isPlainObject, toText } from '@/lib/values/json'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { commandInReply, readAction } from './actions'
import { fileNameOf, fileWrittenBy } from './languages'
import { filesOfPatch } from './patches'

const LABEL_LENGTH = 100
const READ_LENGTH = 2_000

export type TurnKind = 'command' | 'code' | 'edit' | 'read' | 'wait' | 'tool' | 'reply' | 'failure'

export interface TurnLabel {
  kind: TurnKind
  label: string
  /** How many other actions the turn took. */
  more: number
}

type Label = Omit<TurnLabel, 'more'>

/** Commands that prepare for another, or look around. */
const MINOR_COMMAND = /^(cd|pwd|ls|echo|clear|chmod|mkdir|export|source|sleep|set)\b/
/** Such as "THOUGHT:", with which a Harness has every reply begin. */
const OPENING_LABEL = /^\s*(thought|thinking|analysis|reasoning|plan|discussion)\s*:/i
/** Such as "Great progress!", which says nothing of the turn. */
const EXCLAMATION = /^\s*\w+( \w+)?! +(?=\S)/
/** A word that is the path of a file with an ending. The outline has room only for its name. */
const PATH = /(?<=\s)[\w.~-]*(?:\/[\w.-]+)*\/[\w-]+\.\w+(?=\s|$)/g
/** Programs begin alike, and their first comment says more. */
const COMMENT = /^(?:#|\/\/|--) (\w.*)/m

function wordsOf(text: string): string {
  return withoutMarkdown(text.slice(0, READ_LENGTH)).replace(OPENING_LABEL, '').replace(EXCLAMATION, '')
}

function labelCommand(command: string): Label {
  const lines = command.slice(0, READ_LENGTH).split('\n')
  const parts = lines.flatMap((line) => line.split(' && ')).map((part) => part.trim())
  const given = parts.filter((part) => part !== '' && !part.startsWith('#'))
  const start = Math.max(
    0,
    given.findIndex((part) => !MINOR_COMMAND.test(part)),
  )
  const written = fileWrittenBy(given[start] ?? '')
  if (written !== null) return { kind: 'edit', label: `Write ${fileNameOf(written)}` }
  if (command.trim() === '') return { kind: 'wait', label: 'Wait' }
  return { kind: 'command', label: (given.slice(start).join(' ') || command).replace(PATH, fileNameOf) }
}

function valuesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.slice(0, 10).map((item) => toText(item))
  return [toText(value)]
}

export function labelAction(name: string, input: unknown): Label {
  if (!isPlainObject(input)) return { kind: 'tool', label: `${name} ${toText(input)}` }
  const action = readAction(name, input)
  switch (action.kind) {
    case 'command':
      return labelCommand(action.command)
    case 'edit':
      return { kind: 'edit', label: `Edit ${fileNameOf(action.path)}` }
    case 'read':
      return { kind: 'read', label: `Read ${fileNameOf(action.path)}` }
    case 'code': {
      const patched = action.language === 'diff' ? filesOfPatch(action.text) : []
      if (patched.length > 0) return { kind: 'edit', label: `Edit ${patched.map(fileNameOf).join(', ')}` }
      if (action.path !== null) return { kind: 'edit', label: `Write ${fileNameOf(action.path)}` }
      const comment = COMMENT.exec(action.text.slice(0, READ_LENGTH))?.[1]
      return { kind: 'code', label: comment ? `Run: ${comment}` : `${name} ${action.text}` }
    }
    case 'other':
      return { kind: 'tool', label: [name, ...action.rest.flatMap(([, value]) => valuesOf(value))].join(' ') }
  }
}

function weightOf({ kind, label }: Label): number {
  if (kind === 'wait') return 0
  if (kind === 'command' && MINOR_COMMAND.test(label)) return 1
  return kind === 'edit' ? 3 : 2
}

function labelCalls({ tool_calls, text }: ModelCallRecord): TurnLabel {
  const labels = tool_calls.map(({ function: { name, arguments: json } }) =>
    labelAction(name, readArguments(json) ?? json),
  )
  const main = labels.reduce((best, each) => (weightOf(each) > weightOf(best) ? each : best))
  // One wait is like the next, but for what the Agent said of it.
  const label = main.kind === 'wait' && text.trim() !== '' ? `Wait: ${wordsOf(text)}` : main.label
  return { ...main, label, more: labels.length - 1 }
}

function labelRecords(records: readonly EpisodeRecord[]): Label & Partial<TurnLabel> {
  const call = records.find((record) => record.kind === 'model.call')
  const step = records.find((record) => record.kind === 'environment.step')
  if (call && call.tool_calls.length > 0 && call.parent === undefined) return labelCalls(call)
  if (step?.customer && step.action !== '')
    return { kind: 'reply', label: wordsOf(toText(step.arguments.message)) }
  if (step?.action) return labelAction(step.action, step.arguments)
  if (call?.error) return { kind: 'failure', label: `Call failed: ${call.error}` }
  const command = call && step ? commandInReply(call.text) : null
  if (command !== null) return labelCommand(command)
  if (call) return { kind: 'reply', label: wordsOf(call.text).trim() || 'An empty reply' }
  const [first] = records
  if (!first || first.kind === 'model.call') return { kind: 'tool', label: 'A large record' }
  const content = first.kind === 'message' ? first.content : first.observation
  return { kind: 'reply', label: toText(content) || (first.error ?? '') }
}

/** What a turn did, in a few words: its most telling action, else its reply, else whatever it starts with. */
export function labelTurn(records: readonly EpisodeRecord[]): TurnLabel {
  const { kind, label, more = 0 } = labelRecords(records)
  return { kind, label: oneLine(label, LABEL_LENGTH).toWellFormed(), more }
}
