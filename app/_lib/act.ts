import { asExpected } from '@/lib/domain/outage'
import type { ProjectChoice, Role } from '@/lib/domain/team/access'
import { authorize, type Operation } from './authorize'

export type ActionResult<Value> = { value: Value } | { refusal: string; fields?: Record<string, string> }

/** Runs a server action's operation. A refusal travels as a value, because Next.js hides a thrown error's message. */
export async function act<Value>(
  operation: Operation<Value>,
  least: Role = 'member',
  choice?: ProjectChoice,
): Promise<ActionResult<Value>> {
  try {
    return { value: await authorize(operation, least, choice) }
  } catch (error) {
    const expected = asExpected(error)
    if (!expected) throw error
    return { refusal: expected.message, fields: expected.fields }
  }
}
