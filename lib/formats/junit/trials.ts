import type { JobPlan } from '@/lib/domain/job/plan'
import { isScoring } from '@/lib/domain/scoring/assessment'
import type { ExportedTrial } from '@/lib/results/schemas/trial'
import { formatDecimal, markSimulated } from '@/lib/values/format'
import { batchesOf } from '@/lib/values/iterables'
import { toText } from '@/lib/values/json'

/** CI services refuse or cut a report of many megabytes. */
const MAX_TEXT_LENGTH = 4_000
const CASES_PER_WRITE = 100
/** XML has no way to write these at all. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu

type Ending = 'failure' | 'error' | 'skipped' | 'passed'
type Counts = Record<Ending | 'ms', number>

function escape(text: string, special: RegExp): string {
  return text.replace(NOT_XML, '\uFFFD').replace(special, (character) => `&#${character.charCodeAt(0)};`)
}

function attributes(values: Record<string, string | number | null>): string {
  const given = Object.entries(values).filter(([, value]) => value !== null)
  return given.map(([name, value]) => ` ${name}="${escape(String(value), /[&<>"\t\n\r]/g)}"`).join('')
}

function element(name: string, values: Parameters<typeof attributes>[0], text: string): string {
  const shown = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text
  return `      <${name}${attributes(values)}>${escape(shown, /[&<>\r]/g)}</${name}>\n`
}

/** Poor work is a failure, and a run that broke is an error. What neither passed nor failed must not look passed. */
function endingOf({ outcome, verdict }: ExportedTrial): Ending {
  if (outcome === 'infrastructure_error') return 'error'
  if (outcome === 'agent_failure' || verdict === 'failed') return 'failure'
  return verdict === 'passed' ? 'passed' : 'skipped'
}

function explain({ reason, verdict, score, status }: ExportedTrial): string {
  if (verdict === 'measured' && score !== null) return `Scored ${formatDecimal(score)}, with no pass mark.`
  return reason ?? (status === 'cancelled' ? 'Cancelled.' : 'Not finished.')
}

function detailsOf({ id, verifiers }: ExportedTrial): string {
  const findings = verifiers
    .filter(isScoring)
    .filter(({ passed, feedback, error }) => passed === false || (passed === null && (error ?? feedback)))
    .map(
      ({ name, simulated, feedback, error }) =>
        `${markSimulated(name, simulated)}: ${error ?? (feedback || 'failed')}`,
    )
  return [`npx trialbook trial show ${id}`, ...findings].join('\n\n')
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3)
}

function testCase(trial: ExportedTrial, ending: Ending, attempts: number): string {
  const { agent, simulated, task, attempt, latency_ms, error_code } = trial
  const start = `    <testcase${attributes({
    classname: markSimulated(agent, simulated),
    name: attempts > 1 ? `${task} (attempt ${attempt})` : task,
    time: latency_ms === null ? null : seconds(latency_ms),
  })}`
  if (ending === 'passed') return `${start}/>\n`
  const type = ending === 'skipped' ? null : (error_code ?? 'failed')
  const result = element(ending, { message: explain(trial), type }, detailsOf(trial))
  const output = toText(trial.output)
  return `${start}>\n${result}${output && element('system-out', {}, output)}    </testcase>\n`
}

function totals(name: string, { passed, failure, error, skipped, ms }: Counts): string {
  const tests = passed + failure + error + skipped
  return attributes({ name, tests, failures: failure, errors: error, skipped, time: seconds(ms) })
}

/** A suite for each Agent, and a test case for each Trial. The counts come first, so the cases wait in memory. */
export async function* toJunit(job: JobPlan, pages: AsyncIterable<ExportedTrial[]>): AsyncGenerator<string> {
  const none = (): Counts => ({ passed: 0, failure: 0, error: 0, skipped: 0, ms: 0 })
  const all = none()
  const suites = new Map<string, { counts: Counts; cases: string[] }>()
  for await (const trials of pages) {
    for (const trial of trials) {
      const name = markSimulated(trial.agent, trial.simulated)
      const suite = suites.get(name) ?? { counts: none(), cases: [] }
      suites.set(name, suite)
      const ending = endingOf(trial)
      for (const counts of [all, suite.counts]) {
        counts[ending] += 1
        counts.ms += trial.latency_ms ?? 0
      }
      suite.cases.push(testCase(trial, ending, job.attempts))
    }
  }
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${totals(job.name, all)}>\n`
  for (const [name, { counts, cases }] of suites) {
    yield `  <testsuite${totals(name, counts)}>\n`
    for (const batch of batchesOf(cases, CASES_PER_WRITE)) yield batch.join('')
    yield '  </testsuite>\n'
  }
  yield '</testsuites>\n'
}
