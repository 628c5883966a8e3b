import type { JobPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { digestOfValue } from '@/lib/values/hash'
import { hasJsonKey, invalidAt } from '../files/parse'
import { executionSteps } from '../import/execution-steps'
import { identifyByContent, type RunIds } from '../import/identity-by-content'
import {
  type ImportedRun,
  type ImportFormat,
  ignoreWarning,
  orWarn,
  type SourceFile,
  type Warn,
} from '../import/import-format'
import { documentsOf, type TranscriptDocument } from './documents'
import { TranscriptPlanner } from './plan'
import { readTranscript } from './read-transcript'
import { readTrial } from './trial'

/** Only a file that has one of these near its start is worth parsing. */
const TELLING_KEYS =
  'role messages system tools schema_version agent steps trajectory history model_stats exit_status'.split(
    ' ',
  )

function planFile(file: SourceFile, warn: Warn): TranscriptPlanner {
  const planner = new TranscriptPlanner(file)
  for (const document of documentsOf(file, warn)) {
    const add = (): void => {
      const { transcript } = readTrial(document, file, warn)
      planner.add(transcript, { ...document, identity: digestOfValue(transcript.identity ?? document.data) })
    }
    if (document.isWholeFile) add()
    else orWarn(warn, 'The Trial is left out.', add)
  }
  return planner
}

/** The file is read twice, so that only one attempt at a time is in memory. */
function readFile(file: SourceFile, warn: Warn): ImportedRun {
  const planner = planFile(file, warn)
  const { planned } = planner
  const [first] = planned
  if (!first) throw invalidAt(file.folder.placeOf(file.path), 'it has no conversation that can be read.')

  function* steps(job: JobPlan, ids: RunIds): Generator<Step> {
    const byPlace = new Map(
      planned.map((each) => [
        each.place,
        { ...each, trial: { ...each.trial, id: ids.trialOf(each.digest) } },
      ]),
    )
    yield {
      type: 'plan_trials',
      tasks: planner.taskPlans,
      trials: [...byPlace.values()].map(({ trial }) => trial),
    }
    for (const document of documentsOf(file, ignoreWarning)) {
      const subject = byPlace.get(document.place)
      if (!subject) continue
      yield* executionSteps(
        { ...subject, job, executionId: 0 },
        readTrial(document, file, ignoreWarning).execution,
      )
    }
  }

  return identifyByContent(
    planned.map(({ digest }) => digest),
    (ids) => {
      const job = planner.planJob(ids.job, first)
      const ending = planned.every(({ hasEnded }) => hasEnded) ? 'completed' : 'interrupted'
      return { job, steps: steps(job, ids), ending, finishedAt: null }
    },
  )
}

function filesOf(file: SourceFile, { data, place }: TranscriptDocument): string[] {
  const parts = orWarn(
    ignoreWarning,
    '',
    () => readTranscript(data, { file, place, warn: ignoreWarning }).parts,
  )
  return [file.path, ...(parts ?? [])].flatMap((path) => file.folder.find(path) ?? [])
}

export const transcriptFormat: ImportFormat = {
  lookedFor:
    'a trajectory or chat transcript: ATIF 1.x, SWE-agent, mini-swe-agent, or OpenAI or Anthropic messages, as JSON or JSON Lines',
  matchFile(file) {
    if (!/^\s*[[{]/.test(file.head) || !TELLING_KEYS.some((key) => hasJsonKey(file.head, key))) return null
    const [document] = documentsOf(file, ignoreWarning)
    if (!document) return null
    return Object.assign((warn: Warn) => readFile(file, warn), { files: filesOf(file, document) })
  },
}
