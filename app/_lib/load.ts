import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { isTrialbookError } from '@/lib/domain/errors'
import { chooseProject, type Role } from '@/lib/domain/team/access'
import { PATH_HEADER } from '@/lib/server/services'
import { projectAddress, signInAddress } from './addresses'
import { authorize, currentCaller, currentChoice, type Operation } from './authorize'

async function currentPath(): Promise<string> {
  const url = new URL((await headers()).get(PATH_HEADER) ?? '/', 'http://localhost')
  // Next.js adds it when it navigates in place.
  url.searchParams.delete('_rsc')
  return url.pathname + url.search
}

/** A teammate's link may lead into another of the caller's projects. */
async function findOtherProject(operation: Operation<unknown>, least: Role): Promise<string | null> {
  const caller = await currentCaller()
  const choice = await currentChoice()
  if (!caller || choice.required) return null
  const current = chooseProject(caller, choice)
  for (const { id } of caller.projects.filter((project) => project !== current)) {
    try {
      await authorize(operation, least, { required: id })
      return id
    } catch (error) {
      if (!isTrialbookError(error)) throw error
    }
  }
  return null
}

/** Runs a page's operation. An id that names nothing, or more than one thing, shows the not-found page. */
export async function load<Result>(operation: Operation<Result>, least: Role = 'member'): Promise<Result> {
  try {
    return await authorize(operation, least)
  } catch (error) {
    if (isTrialbookError(error, 'unauthenticated')) redirect(signInAddress(await currentPath()))
    if (isTrialbookError(error, 'usage')) notFound()
    const isForbidden = isTrialbookError(error, 'forbidden')
    if (!isForbidden && !isTrialbookError(error, 'not_found')) throw error
    const elsewhere = await findOtherProject(operation, least)
    if (elsewhere) redirect(projectAddress(elsewhere, await currentPath()))
    if (isForbidden) redirect('/no-access')
    notFound()
  }
}
