import { useEffect, useEffectEvent, useRef, useSyncExternalStore } from 'react'
import { reviewerKey } from '@/lib/domain/reviews/reviewer'
import type { Input } from '@/lib/page-api'
import { readStored, storedKeys, writeStored } from './storage'

export type Grade = Input<'submitReview'> & { reviewer: string }

/** A grade from its submission until the server has it, or its author dismisses it. All tabs share them. */
export interface UnsavedGrade {
  grade: Grade
  /** Null without sign-in. */
  projectId: string | null
  task: string
  submittedAt: number
  /** Of the last try. Null until the first has ended. */
  failure: {
    message: string
    /** The server answered, and did not take it. */
    isRefusal: boolean
    /** Where the grade may yet count: as a first grade, or as the correction of this review of its author's. */
    reopens?: { review_id?: string }
  } | null
}

const PREFIX = 'trialbook-unsaved/'
const NONE: readonly UnsavedGrade[] = []
const listeners = new Set<() => void>()
let last = { text: '', grades: NONE }

/** An author's later grade of the same Trial takes the earlier one's place. */
export function keyOf({ projectId, grade }: Pick<UnsavedGrade, 'projectId' | 'grade'>): string {
  return (
    PREFIX + JSON.stringify([projectId, reviewerKey(grade.reviewer), grade.trial_id, grade.verifier_name])
  )
}

function parse(key: string): UnsavedGrade[] {
  try {
    const unsaved = JSON.parse(readStored(key) ?? '') as UnsavedGrade
    return keyOf(unsaved) === key ? [unsaved] : []
  } catch {
    return []
  }
}

/** Oldest first. It is the same array for as long as nothing changes. */
export function listUnsaved(): readonly UnsavedGrade[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX))
  const text = keys.map(readStored).join()
  if (text !== last.text)
    last = { text, grades: keys.flatMap(parse).sort((a, b) => a.submittedAt - b.submittedAt) }
  return last.grades
}

function write(key: string, unsaved: UnsavedGrade | null): void {
  writeStored(key, unsaved && JSON.stringify(unsaved))
  for (const listener of listeners) listener()
}

export function addUnsaved(unsaved: UnsavedGrade): void {
  write(keyOf(unsaved), unsaved)
}

/** False once any tab has saved, dismissed or replaced it. */
export function isStillUnsaved(unsaved: UnsavedGrade): boolean {
  return parse(keyOf(unsaved))[0]?.submittedAt === unsaved.submittedAt
}

export function removeUnsaved(unsaved: UnsavedGrade): void {
  if (isStillUnsaved(unsaved)) write(keyOf(unsaved), null)
}

export function recordFailure(unsaved: UnsavedGrade, failure: UnsavedGrade['failure']): void {
  if (isStillUnsaved(unsaved)) write(keyOf(unsaved), { ...unsaved, failure })
}

/** It is sent until the server answers. */
export function isWaiting({ failure }: UnsavedGrade): boolean {
  return !failure?.isRefusal
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  window.addEventListener('storage', listener)
  return () => {
    listeners.delete(listener)
    window.removeEventListener('storage', listener)
  }
}

export function useUnsaved(): readonly UnsavedGrade[] {
  return useSyncExternalStore(subscribe, listUnsaved, () => NONE)
}

/** Calls back for each grade that has stopped waiting, whichever tab sent it. */
export function useOnAnswered(onAnswered: (unsaved: UnsavedGrade, isSaved: boolean) => void): void {
  const grades = useUnsaved()
  const before = useRef(grades)
  const report = useEffectEvent(onAnswered)
  useEffect(() => {
    for (const unsaved of before.current.filter(isWaiting)) {
      const now = grades.find((each) => keyOf(each) === keyOf(unsaved))
      if (!now || !isWaiting(now)) report(unsaved, !now)
    }
    before.current = grades
  }, [grades])
}
