import type { Readable } from 'node:stream'
import { and, eq, exists, isNull, like, or, sql } from 'drizzle-orm'
import { artifacts, auditResults, claims, records, verifierResults } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { blindMessage, blindRecord } from '@/lib/domain/reviews/blind'
import { MEDIA_FOLDER } from '@/lib/domain/trial/artifact'
import { findStoredMedia, PDF } from '@/lib/domain/trial/content-parts'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import { parseJson, stringifyJson, toText } from '@/lib/values/json'
import type { RequestPage, SequenceRange, TimelineEntry } from '@/lib/viewing/timeline'
import { IS_IN_AUDIT } from '../../audits/load-audits'
import { getRecordJson, listTimelineEntries } from '../../episodes/read-records'
import { getRequestPage } from '../../episodes/read-request'
import type { Store } from '../../store'
import { getTrial } from '../../trials/get-trial'
import { openArtifact } from '../../trials/open-artifact'
import { findTrial } from '../../trials/trial-row'
import { isOfSlot } from '../claims/slot-state'
import { findTrialOfSide } from './sides'

async function isForPeople({ db }: Store, { trial_id, execution_id }: ExecutionKey): Promise<boolean> {
  // A Trial that was withdrawn may still be open on a reviewer's page.
  const isShown = or(IS_IN_AUDIT, exists(db.select().from(claims).where(isOfSlot(claims, auditResults))))
  // One side of a pair is read only as that side, or a reviewer could tell which it is.
  const isAudited = and(eq(auditResults.trial_id, trial_id), isShown, isNull(auditResults.rival_id))
  if ((await db.$count(auditResults, isAudited)) > 0) return true
  const rows = await db
    .select({ result: verifierResults.result })
    .from(verifierResults)
    .where(and(eq(verifierResults.trial_id, trial_id), eq(verifierResults.execution_id, execution_id)))
  return rows.some(({ result }) => result.kind === 'human')
}

/** All that a reviewer may read of a Trial: its selected execution, if a human Verifier or an audit is on it. */
async function findReviewedExecution(store: Store, shownId: string): Promise<ExecutionKey> {
  const side = await findTrialOfSide(store, shownId)
  const trial = await findTrial(store, side ?? shownId)
  const execution_id = selectedExecutionId(trial)
  const key = execution_id === null ? null : { trial_id: trial.id, execution_id }
  if (key && (side || (await isForPeople(store, key)))) return key
  throw new TrialbookError('not_found', `Trial ${trial.id} is under no human Verifier and no audit.`)
}

function blindJson(body: string): string {
  return stringifyJson(blindRecord(parseJson(body) as EpisodeRecord))
}

export async function listBlindEntries(
  store: Store,
  trialId: string,
  range: SequenceRange,
): Promise<TimelineEntry[]> {
  return listTimelineEntries(store, await findReviewedExecution(store, trialId), range, blindRecord)
}

export async function getBlindRecordJson(store: Store, trialId: string, sequence: number): Promise<string> {
  return blindJson(await getRecordJson(store, await findReviewedExecution(store, trialId), sequence))
}

export async function getBlindRequestPage(
  store: Store,
  trialId: string,
  place: { sequence: number; from: number },
): Promise<RequestPage> {
  return getRequestPage(store, await findReviewedExecution(store, trialId), place, blindMessage)
}

/** How many records that name an image are checked for still naming it after `blindRecord`. */
const MAX_MENTIONS = 50

async function isShownImage({ db }: Store, key: ExecutionKey, path: string): Promise<boolean> {
  const mention = `"artifact":${stringifyJson(path)}`
  const rows = await db
    .select({ body: records.body })
    .from(artifacts)
    .innerJoin(
      records,
      and(eq(records.trial_id, artifacts.trial_id), eq(records.execution_id, artifacts.execution_id)),
    )
    .where(
      and(
        eq(artifacts.trial_id, key.trial_id),
        eq(artifacts.execution_id, key.execution_id),
        eq(artifacts.path, path),
        or(like(artifacts.media_type, 'image/%'), eq(artifacts.media_type, PDF)),
        sql`strpos(${records.body}, ${mention}) > 0`,
      ),
    )
    .limit(MAX_MENTIONS)
  return rows.some(({ body }) => blindJson(body).includes(mention))
}

async function isFileOfTask(store: Store, trialId: string, path: string): Promise<boolean> {
  if (!path.startsWith(MEDIA_FOLDER)) return false
  const { task } = await getTrial(store, trialId)
  return findStoredMedia([task.input, task.expected]).some(({ artifact }) => artifact === path)
}

/**
 * An image or a PDF of the Task or the transcript. Other artifacts, such as logs and an import's original, name the
 * Agent and hold its score.
 */
export async function openBlindImage(store: Store, trialId: string, path: string): Promise<Readable> {
  const key = await findReviewedExecution(store, trialId)
  if ((await isShownImage(store, key, path)) || (await isFileOfTask(store, key.trial_id, path)))
    return openArtifact(store, key, path)
  throw new TrialbookError('not_found', `The transcript shows no image "${path}".`)
}

/** The whole of the Task's `instructions`, `input` or `expected`, or of the Agent's `answer` or `diff`, as text. */
export async function getBlindField(store: Store, trialId: string, name: string): Promise<string> {
  const { trial_id, execution_id } = await findReviewedExecution(store, trialId)
  const { task, executions } = await getTrial(store, trial_id)
  const fields = new Map([
    ['instructions', task.instructions],
    ['input', task.input],
    ['expected', task.expected],
    ['answer', executions[execution_id]?.result?.output],
    ['diff', executions[execution_id]?.result?.diff],
  ])
  if (fields.has(name)) return toText(fields.get(name), 2)
  throw new TrialbookError('usage', `"name" must be one of ${[...fields.keys()].join(', ')}.`)
}
