import { pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, TaskPlan } from '@/lib/domain/job/plan'
import { groupBy } from '@/lib/results/group'
import { digestOfValue } from '@/lib/values/hash'
import { fieldsOf, isPlainObject } from '@/lib/values/json'
import { asStoredText } from '@/lib/values/scalars'
import { readableText } from '@/lib/viewing/task-text'
import { DistinctNames } from '../import/distinct-names'
import { importedAgent, UNNAMED_AGENT } from '../import/imported-agent'
import { maskedLine } from '../import/key-mask'
import { asMetadata } from '../import/metadata'
import type { Column, Envelope, Row, Summary, Test } from './documents'

const TASK_NAME_LENGTH = 80
const PROVIDER_NAME_LENGTH = 200
const PROMPT_NAME_LENGTH = 30
/** These run the user's own code or service, so the rest of their id is no model. */
const OWN_PROVIDER = /^(file|exec|python|golang|ruby|package|https?|wss?|webhook|promptfoo)$/
const API_NAME = /^(chat|completion|messages|responses|converse)$/

export interface PlannedAgent {
  agent: AgentPlan
  rows: Row[]
  column: Column | undefined
}

export interface PlannedTask {
  /** Without its Verifiers, which follow from its rows. */
  task: Omit<TaskPlan, 'verifiers'>
  test: Test
  rows: Row[]
}

/** `openai:chat:gpt-4o` is our `openai/gpt-4o`. */
function modelOf({ provider }: Row): string | null {
  const [vendor = '', ...rest] = provider.id.split(':')
  const name = rest.slice(API_NAME.test(rest[0] ?? '') ? 1 : 0).join(':')
  return name === '' || OWN_PROVIDER.test(vendor) ? null : `${vendor}/${name}`
}

function shortNameOf(row: Row): string {
  return row.provider.label || modelOf(row)?.split('/').at(-1) || row.provider.id
}

function promptLabelOf({ prompt }: Row): string {
  return prompt.label ?? prompt.display ?? ''
}

/** Version 2 lists its rows as they finished, and they have no index. */
function placeOf(row: Row, columns: readonly Column[]): number {
  const { id, label } = row.provider
  const isOwn = (column: Column): boolean =>
    column.label === promptLabelOf(row) && column.provider === (label || id)
  return row.promptIdx ?? columns.findIndex(isOwn)
}

/** Only where one entry of the config can be the row's provider. */
function settingsOf({ provider }: Row, { config }: Envelope): Record<string, unknown> | undefined {
  const entries = (config?.providers ?? []).map((entry) => (isPlainObject(entry) ? entry : { id: entry }))
  const own = entries.filter(({ id, label }) =>
    provider.label ? label === provider.label : id === provider.id,
  )
  return own.length === 1 ? fieldsOf(own[0]?.config) : undefined
}

/** An Agent is a prompt with a provider. Its name tells of the prompt only where the run has several. */
export function planAgents(rows: readonly Row[], summary: Summary, envelope: Envelope): PlannedAgent[] {
  const columns = summary.prompts ?? summary.table?.head.prompts ?? []
  const places = new Map(rows.map((row) => [row, placeOf(row, columns)]))
  const inOrder = rows.toSorted((a, b) => places.get(a)! - places.get(b)!)
  const groups = groupBy(inOrder, (row) => JSON.stringify([row.promptIdx, row.provider, promptLabelOf(row)]))
  const firsts = [...groups.values()].map(([first]) => first!)
  const prompts = [...new Set(firsts.map(promptLabelOf))]
  const namesakes = groupBy(firsts, shortNameOf)
  const names = new DistinctNames()

  function nameOf(row: Row): string {
    const isShared = namesakes.get(shortNameOf(row))!.some(({ provider }) => provider.id !== row.provider.id)
    const provider = maskedLine(isShared ? row.provider.id : shortNameOf(row), PROVIDER_NAME_LENGTH)
    if (prompts.length === 1) return provider || UNNAMED_AGENT
    // A prompt from a file is labelled with its path, and then all of its text.
    const label = promptLabelOf(row).replace(/^(?:\S*\/)?([^\s/]+\.\w+): .*/s, '$1')
    const isName = label !== '' && label.length <= PROMPT_NAME_LENGTH && !label.includes('{{')
    return `${provider} (${isName ? label : `prompt ${prompts.indexOf(promptLabelOf(row)) + 1}`})`
  }

  return [...groups.values()].map((own) => {
    const first = own[0]!
    const column = columns[places.get(first)!]
    const agent = {
      ...importedAgent({ model: modelOf(first), harness: null, version: null }),
      name: names.take(asStoredText(nameOf(first))),
      prompt: column?.raw ?? promptLabelOf(first),
      settings: settingsOf(first, envelope),
    }
    return { agent, rows: own, column }
  })
}

/** Each repeat of a test has an index of its own, so tests are told apart by what they hold. */
export function planTasks(rows: readonly Row[], { table }: Summary): PlannedTask[] {
  const listed = new Map(table?.body.map(({ test }) => [digestOfValue(test?.vars ?? {}), test]))
  const planned = new Map<string, PlannedTask>()
  const names = new DistinctNames()
  for (const row of rows) {
    const bare = { description: null, vars: row.vars, assert: null, threshold: null, metadata: null }
    const test = row.testCase ?? listed.get(digestOfValue(row.vars ?? {})) ?? bare
    const { description, assert, threshold, metadata } = test
    const vars = test.vars ?? row.vars ?? {}
    const pin = pinTask({
      data: digestOfValue({ promptfoo: vars, description }),
      environment: null,
      verifiers: assert && digestOfValue({ assert, threshold }),
    })
    const known = planned.get(pin.content_hash)
    known?.rows.push(row)
    if (known) continue
    const values = Object.values(vars)
    const words = description || readableText(values.length === 1 ? values[0] : vars).replaceAll('\n', ', ')
    const task = {
      name: names.take(asStoredText(maskedLine(words, TASK_NAME_LENGTH)) || 'Test'),
      tags: [],
      instructions: null,
      ...(values.length > 0 && { input: vars }),
      ...asMetadata(metadata ?? {}),
      pin,
    }
    planned.set(pin.content_hash, { task, test, rows: [row] })
  }
  return [...planned.values()]
}
