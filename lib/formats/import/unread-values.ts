import { oneLine } from '@/lib/values/format'
import { noticingUnread } from '@/lib/values/lenient'
import type { ImportedRun, RunReader, Warn } from './import-format'

const MAX_SHOWN_LENGTH = 60
const FORMS = { number: '1234.5', time: '2026-03-14T09:00:00Z' }

/** Reads a run, and warns of the first number and the first time in it that are written in a way that is not read. */
export async function warningOfUnread(read: RunReader, place: string, warn: Warn): Promise<ImportedRun> {
  const told = new Set<string>()
  const noticing = <Value>(work: () => Value): Value =>
    noticingUnread((kind, text) => {
      if (told.has(kind)) return
      told.add(kind)
      const shown = oneLine(text, MAX_SHOWN_LENGTH)
      warn(
        `${place}: the ${kind} "${shown}" and any like it are unknown here. Write a ${kind} as ${FORMS[kind]}.`,
      )
    }, work)

  function* noticingSteps<Step>(steps: Iterable<Step>): Generator<Step> {
    const iterator = steps[Symbol.iterator]()
    yield* {
      [Symbol.iterator]: () => ({
        next: () => noticing(() => iterator.next()),
        return: iterator.return?.bind(iterator),
      }),
    }
  }

  const run = await noticing(() => read(warn))
  // Only our own Job folders are read with waits, and their schemas are strict.
  return Symbol.iterator in run.steps ? { ...run, steps: noticingSteps(run.steps) } : run
}
