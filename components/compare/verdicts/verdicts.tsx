import { Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { VIEWS_ID } from '@/components/job/links'
import { CorrectedScores } from '@/components/job/overview/corrected-scores'
import { Link } from '@/components/ui/link'
import type { MainCauses } from '@/lib/page-api/answers'
import type { Caveat } from '@/lib/results/compare/caveats'
import { latestPairs, summarizePairs } from '@/lib/results/compare/headline'
import { correctionsOn } from '@/lib/results/compare/outline-grades'
import type { BenchmarkOverview, Overview } from '@/lib/results/compare/overview'
import { candidateKey } from '@/lib/results/compare/pair'
import { labelPair, wordPair } from '@/lib/results/compare/sentence'
import { sortByFigure } from '@/lib/results/group'
import type { Pair } from '@/lib/results/schemas/comparison'
import { countOf } from '@/lib/values/format'
import { Changes } from './changes'
import { PreferenceLine } from './preference-line'
import { VerdictLine } from './verdict-line'

/** Past this many, sentences no longer read at a glance. */
const MAX_SENTENCES = 2

function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="note" className="flex gap-2 rounded-md bg-warn-soft px-2.5 py-1 wrap-anywhere">
      <TriangleAlert className="mt-0.75 size-3.5 shrink-0 text-warn" />{' '}
      <span className="min-w-0">{children}</span>
    </p>
  )
}

interface TestsNotRunProps {
  job: { id: string; label: string }
  causes: MainCauses | undefined
}

export function TestsNotRunWarning({ job, causes }: TestsNotRunProps): ReactNode {
  const trials = causes?.without_suspects.reduce((sum, each) => sum + each.trials, 0)
  if (!trials) return null
  return (
    <Warning>
      In{' '}
      <Link href={`/jobs/${job.id}?tab=causes#${VIEWS_ID}`} className="link">
        {countOf(trials, 'Trial')} of {job.label}
      </Link>
      , the tests seem not to have run.
    </Warning>
  )
}

function Caveats({ caveats }: { caveats: readonly Caveat[] }): ReactNode {
  const notes = caveats.filter(({ tone }) => tone === 'info').map(({ text }) => text)
  return (
    <>
      {caveats
        .filter(({ tone }) => tone === 'warning')
        .map(({ text }) => (
          <Warning key={text}>{text}</Warning>
        ))}
      {notes.length > 0 && (
        <p role="note" className="flex gap-1.5 text-xs wrap-anywhere text-muted">
          <Info className="mt-0.5 size-3 shrink-0" /> {notes.join(' ')}
        </p>
      )}
    </>
  )
}

function PairLine({ overview, pair }: { overview: Overview; pair: Pair }): ReactNode {
  const [claim, evidence] = wordPair(pair, labelPair(overview, pair))
  return <VerdictLine verdict={pair.verdict} claim={claim} evidence={evidence} />
}

/** People's first, and no more than read at a glance. */
function Preferences({ overview, benchmark }: Pick<VerdictsProps, 'overview' | 'benchmark'>): ReactNode {
  const decided = benchmark.preferences.filter(({ tasks }) => tasks > 0)
  return sortByFigure(decided, ({ judge }) => Number(judge !== null))
    .slice(0, MAX_SENTENCES)
    .map((preference) => (
      <PreferenceLine
        key={preference.candidate_job_id + preference.job_id + preference.name}
        overview={overview}
        preference={preference}
      />
    ))
}

interface VerdictsProps {
  overview: Overview
  pairs: readonly Pair[]
  benchmark: BenchmarkOverview
  /** For each Job that a verdict is about. */
  warningOf: (job: Overview['jobs'][number]) => ReactNode
}

/** What differs between the sides, the answer in a line or two, and what qualifies it. */
export function Verdicts({ overview, pairs, benchmark, warningOf }: VerdictsProps): ReactNode {
  // A pair that cannot be judged must not push aside one that can.
  const judged = pairs.filter(({ verdict }) => verdict !== 'not_comparable')
  const latest = latestPairs(judged.length > 0 ? judged : pairs)
  const jobIds = latest.flatMap((pair) => [pair.baseline_job_id, pair.candidate_job_id])
  const rest = pairs.length - latest.length
  const more: Caveat[] =
    rest > 0 ? [{ tone: 'info', text: `“All figures” has ${countOf(rest, 'more pair')}.` }] : []
  return (
    <>
      <Changes overview={overview} pairs={latest} />
      <section
        aria-label="Verdicts"
        className="grid min-w-0 grid-cols-1 gap-1.5 rounded-lg border bg-surface px-4 py-2.5"
      >
        {latest.length === 0 && (
          <p className="text-muted">A verdict needs two Agents. Add a Job that ran the same Tasks.</p>
        )}
        {latest.length > MAX_SENTENCES ? (
          <p className="text-[15px]/6 font-medium text-pretty wrap-anywhere">
            {summarizePairs(overview, latest)}
          </p>
        ) : (
          latest.map((pair) => <PairLine key={candidateKey(pair)} overview={overview} pair={pair} />)
        )}
        <Preferences overview={overview} benchmark={benchmark} />
        {overview.jobs.filter(({ id }) => jobIds.includes(id)).map(warningOf)}
        <Caveats caveats={[...benchmark.caveats, ...more]} />
        <CorrectedScores scores={correctionsOn(overview, benchmark)} className="mt-1 border-t pt-2" />
      </section>
    </>
  )
}
