import { useEffect, useEffectEvent } from 'react'
import { IDLE_POLL_MS } from '@/app/_lib/use-read'
import { useRereadAll } from '@/app/_lib/use-write'
import { useViewer, type Viewer } from '@/components/shell/viewer'
import { isSamePerson } from '@/lib/domain/reviews/reviewer'
import { isWaiting, keyOf, listUnsaved, type UnsavedGrade, useOnAnswered } from './grades'
import { sendUnsaved } from './send'
import { survivesReload } from './storage'

/** With sign-in, only one's own. Without, any that was given in this browser, since each names its author. */
export function maySend({ person, project }: Viewer, { grade, projectId }: UnsavedGrade): boolean {
  if (projectId === null) return person === null && project !== null
  return person !== null && isSamePerson(person.name, grade.reviewer)
}

/** Not a query's retries, which pause in a hidden tab. */
export function useSendingUnsaved(): void {
  const viewer = useViewer()
  const rereadAll = useRereadAll()
  useOnAnswered(() => void rereadAll())

  const send = useEffectEvent((grades: readonly UnsavedGrade[]) => {
    for (const unsaved of grades) if (maySend(viewer, unsaved)) void sendUnsaved(unsaved)
  })
  useEffect(() => {
    // The refused ones too: a colleague may have left the Trial, or the author be back in the project.
    send(listUnsaved())
    const timer = setInterval(() => send(listUnsaved().filter(isWaiting)), IDLE_POLL_MS)
    function warn(event: Event): void {
      if (!listUnsaved().map(keyOf).every(survivesReload)) event.preventDefault()
    }
    window.addEventListener('beforeunload', warn)
    return () => {
      clearInterval(timer)
      window.removeEventListener('beforeunload', warn)
    }
  }, [viewer.person?.name])
}
