import { TrialbookError } from '@/lib/domain/errors'
import type { ActionResult } from './act'

/** Gives an action's value, or throws an error with a message for the user. */
export async function unwrapAction<Value>(action: Promise<ActionResult<Value>>): Promise<Value> {
  const result: ActionResult<Value> = await action.catch(() => ({
    refusal: 'That did not go through. Check that the server is running, and see its log.',
  }))
  if ('refusal' in result)
    throw new TrialbookError('invalid_input', result.refusal, { fields: result.fields })
  return result.value
}
