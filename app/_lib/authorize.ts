import { cookies, headers } from 'next/headers'
import { cache } from 'react'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'
import { PROJECT_COOKIE } from '@/components/shell/preference-cookie'
import type { Viewer } from '@/components/shell/viewer'
import { PATH_HEADER } from '@/lib/accounts/headers'
import {
  type Access,
  type Caller,
  chooseProject,
  grantAccess,
  LOCAL_CALLER,
  type ProjectChoice,
  type Role,
} from '@/lib/domain/team/access'
import type { Context } from '@/lib/page-api/declare'
import { sharedServices } from '@/lib/server/services'
import type { Store } from '@/lib/store/store'
import { PROJECT_PARAMETER } from '@/lib/viewing/project-address'

/** What a page or a route does once its caller is let in. The store sees the caller's project alone. */
export type Operation<Result> = (store: Store, access: Access) => Promise<Result>

export async function identify(sent: Headers): Promise<Caller | null> {
  const { accounts } = sharedServices()
  return accounts ? accounts.identify(sent) : LOCAL_CALLER
}

export const currentCaller = cache(async (): Promise<Caller | null> => identify(await headers()))

/** A layout is not given the address, so the server passes it on in a header. */
export async function currentAddress(): Promise<URL> {
  const url = new URL((await headers()).get(PATH_HEADER) ?? '/', 'http://localhost')
  // Next.js adds it when it navigates in place.
  url.searchParams.delete('_rsc')
  return url
}

/** The cookie serves only an address that names no project, such as a bookmark. */
export async function currentChoice(): Promise<ProjectChoice> {
  if (!sharedServices().accounts) return {}
  const named = (await currentAddress()).searchParams.get(PROJECT_PARAMETER)
  return {
    required: (await headers()).get('x-project-id') ?? named,
    preferred: (await cookies()).get(PROJECT_COOKIE)?.value,
  }
}

export async function currentViewer(): Promise<Viewer> {
  const caller = (await currentCaller()) ?? { person: null, projects: [] }
  return { ...caller, project: chooseProject(caller, await currentChoice()) }
}

/** The account's name or, without sign-in, the name that was given in this browser. */
export async function currentReviewer(): Promise<string | null> {
  const person = (await currentCaller())?.person
  if (person) return person.name
  return (await cookies()).get(REVIEWER_COOKIE)?.value || null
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

export async function contextOf(store: Store, access: Access, signal?: AbortSignal): Promise<Context> {
  return { store, access, signal, reviewer: await currentReviewer(), services: sharedServices() }
}
