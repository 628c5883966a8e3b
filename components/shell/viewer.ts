'use client'

import { createContext, use } from 'react'
import { type Caller, holdsRole, LOCAL_CALLER, type Membership, type Role } from '@/lib/domain/team/access'

/** Who has the page open. It decides only what is offered: the server decides what is allowed. */
export interface Viewer extends Caller {
  /** Null when signed out, or in no project. */
  project: Membership | null
}

export const ViewerContext = createContext<Viewer>({ ...LOCAL_CALLER, project: LOCAL_CALLER.projects[0]! })

export function useViewer(): Viewer {
  return use(ViewerContext)
}

export function useHoldsRole(least: Role): boolean {
  const { project } = useViewer()
  return project !== null && holdsRole(project.role, least)
}

/** The project that every address of this tab names. Null without sign-in, where there is only one. */
export function useProjectId(): string | null {
  const { person, project } = useViewer()
  return person && (project?.id ?? null)
}
