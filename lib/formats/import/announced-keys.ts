import { createReadStream, readFileSync } from 'node:fs'
import type { AddArtifactStep, Step } from '@/lib/domain/recorder'
import { IMPORT_MASK, maskAnnouncedKeys } from '@/lib/domain/secrets'
import { isFile } from '@/lib/domain/trial/artifact'
import { sizeOf } from '../files/json-lines'
import { checkSize } from '../files/parse'
import { type ImportedRun, orWarn, type Warn } from './import-format'
import { KEYS_MASKED, mapItems, mapStrings } from './key-mask'

/** Longer than what it takes to recognise a key that lies across two chunks. */
const OVERLAP = 2_000
/** The texts of a Task, an Agent or an origin. Their names and pins identify them, and stay as they are. */
const PLANNED_TEXT = /^(instructions|input|expected|metadata|tags|prompt)$/

async function holdsKey(file: string): Promise<boolean> {
  let text = ''
  for await (const chunk of createReadStream(file, 'latin1')) {
    text = text.slice(-OVERLAP) + (chunk as string)
    if (maskAnnouncedKeys(text, IMPORT_MASK) !== text) return true
  }
  return false
}

/**
 * A key that is in no setting can still be in an error, a traceback or a log, whatever the format: LiteLLM's
 * exceptions quote the address that they called, which for Gemini holds the key.
 */
export function withoutAnnouncedKeys(run: ImportedRun, warn: Warn): ImportedRun {
  if (run.isOwnRecord) return run

  function mask(text: string): string {
    const masked = maskAnnouncedKeys(text, IMPORT_MASK)
    if (masked !== text) warn(`${run.job.name}: ${KEYS_MASKED}`)
    return masked
  }

  /** In the original's JSON, a field's name announces its value. */
  function maskField(text: string, name: string): string {
    return /([Kk]ey|KEY|TOKEN)$/.test(name) ? mask(`key=${text}`).slice('key='.length) : mask(text)
  }

  function maskPlan<Plan>(plan: Plan): Plan {
    return mapItems(plan, (item, name = '') =>
      PLANNED_TEXT.test(name) ? mapStrings(item, maskField) : item,
    ) as Plan
  }

  /** Latin-1 gives every byte back as it was, so the file need not be text. */
  function maskBytes(bytes: Uint8Array): Uint8Array {
    const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1')
    const masked = mask(text)
    return masked === text ? bytes : Buffer.from(masked, 'latin1')
  }

  async function maskArtifact(step: AddArtifactStep): Promise<Step | null> {
    const { content, path } = step
    if (typeof content === 'string') return { ...step, content: mask(content) }
    if (!isFile(content)) return { ...step, content: maskBytes(content) }
    if (!(await holdsKey(content.file))) return step
    return orWarn(warn, 'It holds a key, so it is not kept.', () => {
      checkSize(sizeOf(content.file), 'file', () => path)
      return { ...step, content: maskBytes(readFileSync(content.file)) }
    })
  }

  async function* steps(): AsyncGenerator<Step> {
    for await (const step of run.steps) {
      if (step.type === 'add_artifact') {
        const masked = await maskArtifact(step)
        if (masked) yield masked
      } else if (step.type === 'append_records' || step.type === 'finish_execution')
        yield mapStrings(step, maskField) as Step
      else if (step.type === 'plan_trials') yield { ...step, tasks: step.tasks.map(maskPlan) }
      else yield step
    }
  }

  const job = { ...run.job, origin: maskPlan(run.job.origin), agents: run.job.agents.map(maskPlan) }
  return { ...run, job, steps: steps(), reason: run.reason && mask(run.reason) }
}
