import type { Evidence } from '@/lib/contracts/verifier'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { holdsMask } from '@/lib/domain/secrets'
import { sumUsage, usageOfCall } from '@/lib/domain/spend/usage'
import type { FailureCode } from '@/lib/domain/trial/execution'
import type { MediaFiles } from '@/lib/formats/media/media-files'
import type { Answer } from '@/lib/wire/protocol'
import { bytesWithoutSecrets, knownKeys, valueWithoutSecrets } from '../models/keys'
import { askUntilAnswered, type CallLog } from '../models/logged-call'
import { type Model, ModelFailure, ModelStopped } from '../models/model'
import { brokenResult } from './broken'
import { gradeSchemaOf, readGrade } from './grade'
import { presentEvidence } from './judge-evidence'
import { chooseMedia } from './judge-media'
import { MASK_NOTE, MEDIA_NOTE, writeJudgePrompt } from './judge-prompt'

interface Judgement {
  result: VerifierResult
  log: CallLog
  /** Of the call, where the judge gave no answer. */
  failureCode: FailureCode | null
}

function refusal(definition: VerifierDefinition, words = ''): VerifierResult {
  return {
    ...brokenResult(definition, new Error(`the judge refused to grade. ${words}`.trim())),
    refused: true,
  }
}

function isRefusal(error: unknown): error is ModelStopped {
  return error instanceof ModelStopped && error.stop === 'refusal'
}

/** As a model that reads only text answers a request with an image. */
function isRequestRejected(error: unknown): boolean {
  return error instanceof ModelFailure && error.code === 'invalid_request' && !isRefusal(error)
}

/** Whatever goes wrong is this Verifier's error, with what was spent: the Agent is never run again for it. */
export async function runJudge(
  model: Model,
  definition: VerifierDefinition,
  given: Evidence,
  media: MediaFiles,
  cancel: AbortSignal,
): Promise<Judgement> {
  // Secrets are masked first, because once escaped or cut they would no longer match.
  const evidence = valueWithoutSecrets(media.extract(given))
  const { text, cut } = presentEvidence(evidence)
  const log: CallLog = { endpoint: model.endpoint, messages: [], calls: [] }
  let files = { total: 0, sent: 0 }

  function ask(attached: object[]): Promise<Answer> {
    const notes = (holdsMask(text) ? MASK_NOTE : '') + (files.total > 0 ? MEDIA_NOTE : '')
    log.messages = [
      { role: 'system', content: writeJudgePrompt(definition) + notes },
      { role: 'user', content: attached.length > 0 ? [{ type: 'text', text }, ...attached] : text },
    ]
    // The log only names the files.
    const messages = media.inline(log.messages, (bytes) => bytesWithoutSecrets(bytes, knownKeys()))
    return askUntilAnswered(model, { ...log, messages }, cancel, { json: gradeSchemaOf(definition) })
  }

  let result: VerifierResult
  let failureCode: FailureCode | null = null
  try {
    const { parts, ...counts } = chooseMedia(evidence, media)
    files = counts
    const answer = await ask(parts).catch((error: unknown) => {
      if (files.sent === 0 || !isRequestRejected(error)) throw error
      files.sent = 0
      return ask([])
    })
    result =
      answer.stop === 'refusal'
        ? refusal(definition)
        : readGrade(definition, answer, evidence.episode.length, text)
  } catch (error) {
    result = isRefusal(error) ? refusal(definition, error.message) : brokenResult(definition, error)
    if (error instanceof ModelFailure) failureCode = error.code
  }
  const reply = log.calls.at(-1)?.text
  if (result.status === 'failed' && reply) result.evidence = [`The judge replied: ${reply}`]
  const left_out = { characters: cut, files: files.total - files.sent }
  if (result.status !== 'failed' && left_out.characters + left_out.files > 0) result.left_out = left_out
  return { result: { ...result, usage: sumUsage(log.calls.map(usageOfCall)) }, log, failureCode }
}
