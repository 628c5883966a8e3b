import type { Evidence, Verifier } from '@/lib/contracts/verifier'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { AddArtifactStep } from '@/lib/domain/recorder'
import { isScoring, statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { MediaFiles } from '@/lib/formats/media/media-files'
import { type FailureCode, stopsJob } from '@/lib/domain/trial/execution'
import { digestOfValue } from '@/lib/values/hash'
import { stringifyJson, toText } from '@/lib/values/json'
import { timestamp } from '../execution/clock'
import { connectModel } from '../models/connect'
import { valueWithoutSecrets, withoutSecrets } from '../models/keys'
import type { CallLog } from '../models/logged-call'
import type { Sandbox } from '../sandbox/sandbox'
import type { TaskSetup } from '../sandbox/task-setup'
import { brokenResult } from './broken'
import { builtInOf } from './built-in'
import { runCode } from './code'
import { runJudge } from './judge'
import { runTests } from './tests'

const MAX_FILE_STEM_LENGTH = 60

export type VerifierArtifact = Pick<AddArtifactStep, 'path' | 'role' | 'media_type' | 'content'>

interface Finding {
  result: VerifierResult
  /** A judge's calls, or what tests printed. */
  log?: CallLog | string
  failureCode?: FailureCode | null
}

interface ScoringContext {
  cancel: AbortSignal
  /** The images and files that the evidence names. */
  media: MediaFiles
  /** Only while the Agent's container is there. */
  container?: { sandbox: Sandbox; tests: TaskSetup['tests'] }
}

/** All but tests need nothing but evidence, which may be a stored Trial's. */
export type ReadyVerifier = (evidence: Evidence, context: ScoringContext) => Promise<Finding>

export interface Scoring {
  results: VerifierResult[]
  status: ReturnType<typeof statusAfterScoring>
}

function timed(run: ReadyVerifier): ReadyVerifier {
  return async (evidence, context) => {
    const started_at = timestamp()
    const { result, ...rest } = await run(evidence, context)
    return { result: { ...result, started_at, completed_at: timestamp() }, ...rest }
  }
}

/** Throws if a judge lacks its key, before any Agent has spent. `shared` is what the eval's `setup` returned. */
export async function prepareVerifier(
  verifier: Verifier,
  definition: VerifierDefinition,
  shared: unknown,
): Promise<ReadyVerifier> {
  if ('human' in verifier) return async () => ({ result: unscoredResult(definition, 'awaiting_review') })
  if ('tests' in verifier) {
    return timed(async ({ task }, { container, cancel }) => {
      const spec = container?.tests.get(verifier.name)
      if (container && spec) return runTests(container.sandbox, spec, definition, toText(task.input), cancel)
      return {
        result: brokenResult(definition, new Error("the tests need the Agent's container, which is gone.")),
      }
    })
  }
  if ('judge' in verifier) {
    const model = await connectModel(verifier, shared)
    const answerKey = builtInOf(verifier)?.answerKey
    return timed(async (evidence, { media, cancel }) => {
      let { task } = evidence
      try {
        if (answerKey) task = { ...task, expected: answerKey(task) }
      } catch (error) {
        return { result: brokenResult(definition, error) }
      }
      return runJudge(model, definition, { ...evidence, task }, media, cancel)
    })
  }
  return timed(async (evidence, { cancel }) => ({
    result: await runCode(verifier, definition, evidence, cancel),
  }))
}

/** A name that would not survive as a file's, on every file system, is told apart by its digest. */
function fileStemOf(name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/[^\w-]+/g, '-')
    .slice(0, MAX_FILE_STEM_LENGTH)
  return plain === name ? name : `${plain}-${digestOfValue(name).slice(-8)}`
}

export function judgeLogPath(name: string): string {
  return `judges/${fileStemOf(name)}.json`
}

function artifactOfLog(name: string, log: CallLog | string): VerifierArtifact {
  if (typeof log === 'string')
    return {
      path: `tests/${fileStemOf(name)}.log`,
      role: 'log',
      media_type: 'text/plain',
      content: withoutSecrets(log),
    }
  return {
    path: judgeLogPath(name),
    role: 'log',
    media_type: 'application/json',
    content: stringifyJson(valueWithoutSecrets(log), 2),
  }
}

/** A Verifier that breaks says so in its result, and the others still run. Only a refused key or an unknown model ends them all. */
export async function runVerifiers(
  verifiers: readonly ReadyVerifier[],
  evidence: Evidence,
  context: ScoringContext,
  onResult: (result: VerifierResult, log: VerifierArtifact | null) => void,
): Promise<Scoring> {
  const results: VerifierResult[] = []
  for (const verifier of verifiers) {
    if (context.cancel.aborted) break
    const { result, log, failureCode = null } = await verifier(evidence, context)
    results.push(result)
    onResult(result, log ? artifactOfLog(result.verifier_name, log) : null)
    if (stopsJob(failureCode) && isScoring(result)) {
      return { results, status: { ...statusAfterScoring([result]), error_code: failureCode } }
    }
  }
  return { results, status: statusAfterScoring(results) }
}
