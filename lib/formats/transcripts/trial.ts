import { basename } from 'node:path'
import { z } from 'zod'
import { applyReportedTotals, NO_USAGE, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import { usageOfRecords } from '@/lib/domain/trial/episode'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { stringifyJson } from '@/lib/values/json'
import { finalReply, type ImportedArtifact, type ImportedExecution } from '../import/execution-steps'
import { fileArtifact } from '../import/file-artifact'
import { orWarn, type SourceFile, type Warn } from '../import/import-format'
import { KeyMask, KEYS_MASKED } from '../import/key-mask'
import { sumTotals, warnOfUncountedCache } from '../import/reported-usage'
import type { TranscriptDocument } from './documents'
import { maskDocument } from './mask'
import { type ReadTranscript, readTranscript } from './read-transcript'

const NOT_KEPT = 'The file is not kept.'

function usageOf({ records, totals, calls }: ReadTranscript): Usage {
  const shown = usageOfRecords(records)
  const unshown = Math.max((calls ?? 0) - shown.calls, 0)
  const unreported = {
    ...NO_USAGE,
    calls: unshown,
    calls_missing_tokens: unshown,
    calls_missing_cost: unshown,
    calls_missing_estimate: unshown,
  }
  return applyReportedTotals(sumUsage([shown, unreported]), sumTotals([totals]))
}

/** Reading them teaches `mask` their keys. */
function originalsOf(
  { data, isWholeFile }: TranscriptDocument,
  parts: readonly string[],
  { file: { folder, path }, mask, warn }: { file: SourceFile; mask: KeyMask; warn: Warn },
): ImportedArtifact[] {
  const keep = (path: string, value: unknown): ImportedArtifact => {
    const masked = maskDocument(value, mask)
    if (masked !== null) warn(`${folder.placeOf(path)}: ${KEYS_MASKED}`)
    const original = { role: 'original', media_type: 'application/json' } as const
    if (!isWholeFile)
      return { ...original, path: 'transcript.json', content: masked ?? stringifyJson(value, 2) }
    const artifact = fileArtifact(folder, { path, role: 'original', mask })
    return masked === null ? artifact : { ...artifact, ...original, content: masked }
  }
  const keepers = [
    () => keep(basename(path), data),
    ...(isWholeFile ? parts : []).map((part) => () => keep(part, folder.readJson(part, z.unknown()))),
  ]
  return keepers.flatMap((keeper) => orWarn(warn, NOT_KEPT, keeper) ?? [])
}

export function readTrial(
  document: TranscriptDocument,
  file: SourceFile,
  warn: Warn,
): { transcript: ReadTranscript; execution: ImportedExecution } {
  const { place } = document
  const unmasked = readTranscript(document.data, { file, place, warn })
  const mask = new KeyMask()
  const originals = originalsOf(document, unmasked.parts ?? [], { file, mask, warn })
  const { images, identity, ...told } = unmasked
  const transcript = { ...mask.scrub(told), images, identity }
  const { records, turns, ending, media = [] } = transcript
  const usage = usageOf(transcript)
  warnOfUncountedCache(usage, place, warn)

  function* artifacts(): Generator<ImportedArtifact> {
    // Artifacts never change, so a file that may still grow leaves its path to the finished one.
    for (const each of originals) yield ending === null ? { ...each, path: `unfinished/${each.path}` } : each
    yield* images
    for (const path of media) {
      const artifact = orWarn(warn, NOT_KEPT, () => fileArtifact(file.folder, { path, role: 'output', mask }))
      if (artifact) yield artifact
    }
  }

  const result = { ...UNREPORTED_RESULT, turns, output: finalReply(records), usage, ...ending }
  return {
    transcript,
    execution: {
      records,
      artifacts: artifacts(),
      result: ending === null ? null : result,
      agentError: ending?.error_message,
    },
  }
}
