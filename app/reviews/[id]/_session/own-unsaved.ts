import { projectOfTab } from '@/app/_lib/request'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { addUnsaved, type Grade, isWaiting, listUnsaved, type UnsavedGrade } from '../../_unsaved/grades'
import { sendUnsaved } from '../../_unsaved/send'
import { draftKey, writeDraft } from './drafts'
import { type Sheet, sheetKey } from './session'

/** Whether it is this reviewer's, in this tab's project. */
export function isOwn(reviewer: string, { grade, projectId }: UnsavedGrade): boolean {
  return projectId === projectOfTab() && isSamePerson(grade.reviewer, reviewer)
}

export function ownWaiting(reviewer: string, grades = listUnsaved()): UnsavedGrade[] {
  return grades.filter((unsaved) => isOwn(reviewer, unsaved) && isWaiting(unsaved))
}

/** Turns the sheet's draft into a grade that this browser keeps until the server has it. Resolves after the first try. */
export function sendGrade(sheet: Sheet, grade: Grade): Promise<void> {
  const task = sheet.grading.task.name
  const unsaved = { grade, task, projectId: projectOfTab(), submittedAt: Date.now(), failure: null }
  writeDraft(draftKey(grade.reviewer, sheetKey(sheet)), null)
  addUnsaved(unsaved)
  return sendUnsaved(unsaved)
}
