import { type Draft, draftSchema } from '@/components/review/form/draft'

/** Where storage is full or turned off, a draft still lasts as long as the page. */
const unstored = new Map<string, Draft>()

/** By reviewer too: in a shared browser, another's draft would be another's grade. */
export function draftKey(reviewer: string, sheetKey: string): string {
  return `trialbook-draft/${sheetKey}/${reviewer}`
}

export function readDraft(key: string): Draft | null {
  try {
    return unstored.get(key) ?? draftSchema.parse(JSON.parse(localStorage.getItem(key) ?? ''))
  } catch {
    return null
  }
}

/** Null removes it. */
export function writeDraft(key: string, draft: Draft | null): void {
  unstored.delete(key)
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft))
    else localStorage.removeItem(key)
  } catch {
    if (draft) unstored.set(key, draft)
  }
}
