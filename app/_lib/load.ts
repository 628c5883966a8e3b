import { notFound, redirect } from 'next/navigation'
import { isTrialbookError } from '@/lib/domain/errors'
import type { Role } from '@/lib/domain/team/access'
import { inProject } from '@/lib/viewing/project-address'
import { signInAddress } from './addresses'
import { authorize, currentAddress, currentChoice, currentViewer, type Operation } from './authorize'

/** An address that names no project may lead into any of the caller's. */
async function findOtherProject(operation: Operation<unknown>, least: Role): Promise<string | null> {
  if ((await currentChoice()).required) return null
  const { projects, project: current } = await currentViewer()
  for (const { id } of projects.filter((project) => project !== current)) {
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
    const { pathname, search } = await currentAddress()
    if (isTrialbookError(error, 'unauthenticated')) redirect(signInAddress(pathname + search))
    if (isTrialbookError(error, 'usage')) notFound()
    const isForbidden = isTrialbookError(error, 'forbidden')
    if (!isForbidden && !isTrialbookError(error, 'not_found')) throw error
    const elsewhere = await findOtherProject(operation, least)
    if (elsewhere) redirect(inProject(pathname + search, elsewhere))
    if (isForbidden) redirect(inProject('/no-access', (await currentChoice()).required ?? null))
    notFound()
  }
}
