import { type Draft, draftSchema } from '@/components/review/form/draft'
import { readStored, writeStored } from '../../_unsaved/storage'

/** By reviewer too: in a shared browser, another's draft would be another's grade. */
export function draftKey(reviewer: string, sheetKey: string): string {
  return `trialbook-draft/${sheetKey}/${reviewer}`
}

export function readDraft(key: string): Draft | null {
  try {
    return draftSchema.parse(JSON.parse(readStored(key) ?? ''))
  } catch {
    return null
  }
}

/** Null removes it. */
export function writeDraft(key: string, draft: Draft | null): void {
  writeStored(key, draft && JSON.stringify(draft))
}
