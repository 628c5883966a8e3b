import { notFound } from 'next/navigation'
import { isTrialbookError } from '@/lib/domain/errors'
import { sharedStore } from '@/lib/store/shared-store'
import type { Store } from '@/lib/store/store'

/** Runs a page's operation. An id that names nothing, or more than one thing, shows the not-found page. */
export async function load<Result>(operation: (store: Store) => Promise<Result>): Promise<Result> {
  try {
    return await operation(sharedStore())
  } catch (error) {
    if (isTrialbookError(error, 'not_found') || isTrialbookError(error, 'usage')) notFound()
    throw error
  }
}
