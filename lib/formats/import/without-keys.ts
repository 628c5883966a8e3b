import { createReadStream, readFileSync } from 'node:fs'
import { isInWords } from '@/lib/domain/key-shapes'
import type { AddArtifactStep, Step } from '@/lib/domain/recorder'
import { IMPORT_MASK, maskKeysInText, maskText } from '@/lib/domain/secrets'
import { isFile } from '@/lib/domain/trial/artifact'
import { shortenId } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import { isPlainObject } from '@/lib/values/json'
import { sizeOf } from '../files/json-lines'
import { checkSize } from '../files/parse'
import { type ImportedRun, orWarn, type Warn } from './import-format'
import { KEYS_MASKED, mapItems } from './key-mask'

/** Longer than what it takes to recognise a key that lies across two chunks. */
const OVERLAP = 10_000
/** The fields that name an Agent, a Task or a Verifier, in a plan or in a step that refers to one. */
const NAME_FIELD = /^(names?|agent(_name)?|task|verifiers|verifier_name)$/
const KEY_FIELD = /([Kk]ey|KEY|TOKEN)$/
const ANNOUNCEMENT = 'key: '
const MARK_LENGTH = 8

async function holdsKey(file: string): Promise<boolean> {
  let text = ''
  for await (const chunk of createReadStream(file, { encoding: 'latin1', highWaterMark: 1 << 20 })) {
    text = text.slice(-OVERLAP) + (chunk as string)
    if (maskKeysInText(text, IMPORT_MASK) !== text) return true
  }
  return false
}

/**
 * A key that is in no setting can still be in a name, a transcript or a log, whatever the format: LiteLLM's
 * exceptions quote the address that they called, which for Gemini holds the key.
 */
export function withoutKeys(run: ImportedRun, warn: Warn): ImportedRun {
  if (run.isOwnRecord) return run

  // Only those known by now, so that a name is masked alike in every step. One in words may well be a name.
  const known = [...(run.keys ?? [])].filter((key) => !isInWords(key))

  function mask(text: string): string {
    const masked = maskKeysInText(known.length > 0 ? maskText(text, known, IMPORT_MASK) : text, IMPORT_MASK)
    if (masked !== text) warn(`${run.job.name}: ${KEYS_MASKED}`)
    return masked
  }

  /** Two names that differ only in their keys stay two. */
  function maskName(name: string): string {
    const masked = mask(name)
    return masked === name ? name : `${masked} #${shortenId(digestOfValue(name), MARK_LENGTH)}`
  }

  function maskString(text: string, field: string): string {
    if (NAME_FIELD.test(field)) return maskName(text)
    // In the original's JSON, a field's name announces its value.
    return KEY_FIELD.test(field) ? mask(ANNOUNCEMENT + text).slice(ANNOUNCEMENT.length) : mask(text)
  }

  function maskValue<Value>(value: Value, field = ''): Value {
    if (typeof value === 'string') return maskString(value, field) as Value
    const masked = mapItems(value, (item, key = field) => maskValue(item, key))
    // Sub-scores and metadata have the source's own words as their keys.
    if (!isPlainObject(masked) || Object.keys(masked).every((key) => maskName(key) === key))
      return masked as Value
    return Object.fromEntries(Object.entries(masked).map(([key, item]) => [maskName(key), item])) as Value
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
      } else yield step.type === 'set_status' ? step : maskValue(step)
    }
  }

  return { ...run, job: maskValue(run.job), steps: steps(), reason: maskValue(run.reason) }
}
