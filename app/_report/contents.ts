import { partsInUse, type TrialQuery } from '@/lib/domain/trial/filter'
import { sortByFigure } from '@/lib/results/group'
import type { HtmlReport, ReportedJob } from '@/lib/store/html-report/open-report'
import type { ReportedTrial } from '@/lib/store/html-report/reported-trials'
import type { Transcript } from '@/lib/store/html-report/transcripts'
import { parseJson } from '@/lib/values/json'
import { REPORT_DATA_ID } from '@/lib/viewing/html-report'

function readData(id: string): unknown {
  return parseJson(document.getElementById(id)?.textContent ?? 'null')
}

export const report = readData(REPORT_DATA_ID) as HtmlReport

/** Each is parsed only when it is opened. */
export function readTranscript(trialId: string): Transcript {
  return readData(trialId) as Transcript
}

export function hasTranscript({ id }: { id: string }): boolean {
  return document.getElementById(id) !== null
}

export function findJob(id: string | undefined): ReportedJob | undefined {
  return report.jobs.find(({ job }) => job.id === id)
}

/** Undefined unless the report has its transcript. */
export function findTrial(id: string | undefined): ReportedTrial | undefined {
  if (!id || !hasTranscript({ id })) return undefined
  return report.jobs.flatMap(({ trials }) => trials).find((trial) => trial.id === id)
}

const FIGURES: Record<string, (trial: ReportedTrial) => number | null> = {
  score: ({ score }) => score,
  cost: ({ listed_cost }) => listed_cost,
  latency: ({ latency_ms }) => latency_ms,
}

/** Those of the report's Trials that a list on the Job's page would show, in its order. */
export function listTrials({ trials }: ReportedJob, { sort, ...filter }: TrialQuery): ReportedTrial[] {
  const parts = partsInUse(filter)
  const matching = trials.filter(({ matches }) =>
    parts.every((part) => matches[part]?.includes(String(filter[part]))),
  )
  const figureOf = FIGURES[sort?.replace('-', '') ?? '']
  return figureOf ? sortByFigure(matching, figureOf, { descending: sort?.startsWith('-') }) : matching
}
