import { isTrialbookError } from '@/lib/domain/errors'
import { printNote } from '../output'

/** For what a command can do without: its failure is a warning. */
export async function orWarn<Result>(loss: string, work: () => Promise<Result>): Promise<Result | null> {
  try {
    return await work()
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    printNote(`warning: ${loss} ${error.message}`)
    return null
  }
}
