import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { SequenceRange } from '@/lib/domain/viewing/timeline'

export interface ExecutionContext<More = unknown> {
  params: Promise<{ id: string; execution: string } & More>
}

/** Nine digits always fit the database's integers. */
export function wholeNumber(name: string, text: string | null): number {
  if (text !== null && /^\d{1,9}$/.test(text)) return Number(text)
  throw new TrialbookError('usage', `"${name}" must be a whole number of at most nine digits.`)
}

export function sequenceRangeOf({ searchParams }: URL): SequenceRange {
  return {
    from: wholeNumber('from', searchParams.get('from')),
    to: wholeNumber('to', searchParams.get('to')),
  }
}

export async function executionKeyOf({ params }: ExecutionContext): Promise<ExecutionKey> {
  const { id, execution } = await params
  return { trial_id: id, execution_id: wholeNumber('execution', execution) }
}
