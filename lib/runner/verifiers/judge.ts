import type { Evidence } from '@/lib/contracts/verifier'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { holdsMask } from '@/lib/domain/secrets'
import { sumUsage, usageOfCall } from '@/lib/domain/spend/usage'
import { formatCount } from '@/lib/values/format'
import { valueWithoutSecrets } from '../models/keys'
import { askUntilAnswered, type CallLog } from '../models/logged-call'
import { type Model, ModelFailure } from '../models/model'
import { brokenResult } from './broken'
import { readGrade } from './grade'
import { MAX_EVIDENCE_LENGTH, presentEvidence } from './judge-evidence'
import { MASK_NOTE, writeJudgePrompt } from './judge-prompt'

const CUT_NOTE = `The evidence was over ${formatCount(MAX_EVIDENCE_LENGTH)} characters, so the judge saw it with the middle cut out.`

interface Judgement {
  result: VerifierResult
  log: CallLog
  keyRefused: boolean
}

/** Whatever goes wrong is this Verifier's error, with what was spent: the Agent is never run again for it. */
export async function runJudge(
  model: Model,
  definition: VerifierDefinition,
  evidence: Evidence,
  cancel: AbortSignal,
): Promise<Judgement> {
  // Secrets are masked first, because once escaped or cut they would no longer match.
  const shown = presentEvidence(valueWithoutSecrets(evidence))
  const messages = [
    { role: 'system', content: writeJudgePrompt(definition) + (holdsMask(shown.text) ? MASK_NOTE : '') },
    { role: 'user', content: shown.text },
  ]
  const log: CallLog = { endpoint: model.endpoint, messages, calls: [] }
  let result: VerifierResult
  let keyRefused = false
  try {
    result = readGrade(definition, await askUntilAnswered(model, log, cancel), evidence.episode.length)
  } catch (error) {
    const reply = log.calls.at(-1)?.text
    result = { ...brokenResult(definition, error), evidence: reply ? [`The judge replied: ${reply}`] : [] }
    keyRefused = error instanceof ModelFailure && error.code === 'authentication'
  }
  if (shown.wasCut) result.evidence.unshift(CUT_NOTE)
  return { result: { ...result, usage: sumUsage(log.calls.map(usageOfCall)) }, log, keyRefused }
}
