import { projectOfTab } from '@/app/_lib/request'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { isWaiting, listUnsaved, type UnsavedGrade } from '../../_unsaved/grades'

/** Whether it is this reviewer's, in this tab's project. */
export function isOwn(reviewer: string, { grade, projectId }: UnsavedGrade): boolean {
  return projectId === projectOfTab() && isSamePerson(grade.reviewer, reviewer)
}

export function ownWaiting(reviewer: string, grades = listUnsaved()): UnsavedGrade[] {
  return grades.filter((unsaved) => isOwn(reviewer, unsaved) && isWaiting(unsaved))
}
