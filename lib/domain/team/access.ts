import { TrialbookError } from '../errors'

/** Each may do all that those after it may. */
export const ROLES = ['owner', 'member', 'reviewer'] as const
export type Role = (typeof ROLES)[number]

/** Holds all that was stored without sign-in. */
export const FIRST_PROJECT = 'default'
export const FIRST_PROJECT_NAME = 'First project'

export interface Person {
  id: string
  name: string
  email: string
}

export interface Membership {
  id: string
  name: string
  role: Role
}

/** Who is asking, and the projects that they may enter. */
export interface Caller {
  /** Null for a token, and where there is no sign-in. */
  person: Person | null
  /** For a token, the name of whoever made it. */
  tokenMaker?: string
  projects: Membership[]
}

/** A caller within one of their projects. */
export interface Access extends Caller {
  project: Membership
}

/** Without sign-in, whoever can reach the server owns its one project. */
export const LOCAL_CALLER: Caller = {
  person: null,
  projects: [{ id: FIRST_PROJECT, name: FIRST_PROJECT_NAME, role: 'owner' }],
}

export function holdsRole(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(least)
}

export interface ProjectChoice {
  /** Named by a program, which must get that project or none. */
  required?: string | null
  /** Remembered by a browser, and perhaps left since. */
  preferred?: string | null
}

export function chooseProject({ projects }: Caller, choice: ProjectChoice): Membership | null {
  if (choice.required) return projects.find(({ id }) => id === choice.required) ?? null
  return projects.find(({ id }) => id === choice.preferred) ?? projects[0] ?? null
}

export function grantAccess(caller: Caller | null, choice: ProjectChoice, least: Role): Access {
  if (!caller) throw new TrialbookError('unauthenticated', 'Sign in, or send a valid project token.')
  const project = chooseProject(caller, choice)
  if (!project) {
    const named = choice.required ? `the project "${choice.required}"` : 'any project'
    throw new TrialbookError('forbidden', `You have no access to ${named}.`)
  }
  if (!holdsRole(project.role, least)) {
    throw new TrialbookError(
      'forbidden',
      `A ${project.role} of ${project.name} may not do this. Ask an owner.`,
    )
  }
  return { ...caller, project }
}

/** The name that a caller's reviews bear: a token grades as its maker. Null where there is no sign-in. */
export function signedName({ person, tokenMaker }: Caller): string | null {
  return person?.name ?? tokenMaker ?? null
}
