import { RequestCookies } from 'next/dist/server/web/spec-extension/cookies'
import { cookies, headers } from 'next/headers'
import { cache } from 'react'
import { PROJECT_COOKIE } from '@/components/shell/project-cookie'
import type { Viewer } from '@/components/shell/viewer'
import { TrialbookError } from '@/lib/domain/errors'
import {
  type Access,
  type Caller,
  chooseProject,
  grantAccess,
  LOCAL_CALLER,
  type Person,
  type ProjectChoice,
  type Role,
} from '@/lib/domain/team/access'
import { sharedServices } from '@/lib/server/services'
import type { Store } from '@/lib/store/store'

/** What a page, a route or an action does once its caller is let in. The store sees the caller's project alone. */
export type Operation<Result> = (store: Store, access: Access) => Promise<Result>

export async function identify(sent: Headers): Promise<Caller | null> {
  const { accounts } = sharedServices()
  return accounts ? accounts.identify(sent) : LOCAL_CALLER
}

export const currentCaller = cache(async (): Promise<Caller | null> => identify(await headers()))

function choiceOf(sent: Headers, jar: Pick<RequestCookies, 'get'>): ProjectChoice {
  if (!sharedServices().accounts) return {}
  return { required: sent.get('x-project-id'), preferred: jar.get(PROJECT_COOKIE)?.value }
}

export async function currentChoice(): Promise<ProjectChoice> {
  return choiceOf(await headers(), await cookies())
}

/** The check that `authorize` makes, for a request that does not pass through Next.js. */
export async function accessOf(sent: Headers, least: Role): Promise<Access> {
  return grantAccess(await identify(sent), choiceOf(sent, new RequestCookies(sent)), least)
}

export async function currentViewer(): Promise<Viewer> {
  const caller = (await currentCaller()) ?? { person: null, projects: [] }
  return { ...caller, project: chooseProject(caller, await currentChoice()) }
}

/** The one way from a request to a project's data. */
export async function authorize<Result>(
  operation: Operation<Result>,
  least: Role,
  choice?: ProjectChoice,
): Promise<Result> {
  const access = grantAccess(await currentCaller(), choice ?? (await currentChoice()), least)
  return operation({ ...sharedServices().store, projectId: access.project.id }, access)
}

export function personOf({ person }: Caller): Person {
  if (person) return person
  throw new TrialbookError('forbidden', 'This needs an account, and sign-in is off.')
}
