import { closeSync, openSync, writeFileSync } from 'node:fs'
import { lmEvalLine, tau2Results, tau2Simulation } from '@/test/compose/benchmark-runs'
import { tauEntry } from '@/test/compose/foreign-runs'
import { promptfooOutput, promptfooRow } from '@/test/compose/promptfoo'
import { rubyReport, rubyTrial } from '@/test/compose/rubyllm-runs'
import { modelSpan, observation, requestOf } from '@/test/compose/traces'
import { composeHeader, composeSample } from './made-inspect-log'
import { madeText } from './made-text'

/** Stands in a file for its entries. */
const ENTRIES = { entries: 'here' }

export interface JsonFormat {
  name: string
  whole: unknown
  /** One Trial. */
  entry(index: number): object
}

function chat(index: number): { role: string; content: string }[] {
  return Array.from({ length: 20 }, (_, turn) => ({
    role: turn % 2 === 0 ? 'user' : 'assistant',
    content: madeText(`message ${turn} of ${index}`, 1_000),
  }))
}

const question = (index: number): string => madeText(`question ${index}`, 1_000)
const reply = (index: number): string => madeText(`reply ${index}`, 10_000)

/** The formats that keep a whole run in one JSON value. */
export const JSON_FORMATS: JsonFormat[] = [
  {
    name: 'Inspect',
    whole: { ...composeHeader('large'), samples: [ENTRIES] },
    entry: (index) => composeSample(index, 'large', 20),
  },
  { name: 'tau-bench', whole: [ENTRIES], entry: (index) => ({ ...tauEntry(index), traj: chat(index) }) },
  {
    name: 'tau2-bench',
    whole: { ...tau2Results([{ task_id: '0' }]), simulations: [ENTRIES] },
    entry: (index) => tau2Simulation(String(index), { messages: chat(index) }),
  },
  {
    name: 'promptfoo',
    whole: { ...promptfooOutput(), results: { ...promptfooOutput().results, results: [ENTRIES] } },
    entry(index) {
      const vars = { question: question(index) }
      return promptfooRow({ testIdx: index, vars, testCase: { vars }, response: { output: reply(index) } })
    },
  },
  {
    name: 'OTLP',
    whole: requestOf([ENTRIES]),
    entry: (index) => modelSpan({ trace: index + 1, asked: reply(index) }),
  },
  {
    name: 'Langfuse',
    whole: [ENTRIES],
    entry: (index) =>
      observation(`o${index}`, { traceId: `t${index}`, input: chat(index), output: question(index) }),
  },
  {
    name: 'lm-evaluation-harness',
    whole: [ENTRIES],
    entry: (index) => lmEvalLine(index, { resps: [[reply(index)]], exact_match: 1 }),
  },
  {
    name: 'RubyLLM',
    whole: { ...rubyReport([]), trials: [ENTRIES] },
    entry: (index) => rubyTrial(`case ${index}`, 'passed', { evidence: { messages: chat(index) } }),
  },
  { name: 'chats', whole: [ENTRIES], entry: (index) => ({ messages: chat(index) }) },
]

/** Gives the number of Trials that fill it. */
export function writeJsonFile(path: string, { whole, entry }: JsonFormat, megabytes: number): number {
  const [before = '', after = ''] = JSON.stringify(whole).split(JSON.stringify(ENTRIES))
  const file = openSync(path, 'w')
  let count = 0
  for (let length = 0; length < megabytes * 1e6; count++) {
    const text = (count === 0 ? before : ',') + JSON.stringify(entry(count), null, 1)
    writeFileSync(file, text)
    length += text.length
  }
  writeFileSync(file, after)
  closeSync(file)
  return count
}
