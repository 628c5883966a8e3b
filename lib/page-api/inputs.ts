import { z } from 'zod'
import { trialFilter } from '@/lib/api/queries'
import { TASK_ORDERS, TRIAL_SORTS } from '@/lib/domain/trial/filter'
import { isPlainObject } from '@/lib/values/json'
import { asStoredText } from '@/lib/values/scalars'

export const nothing = z.object({})

/** Any text may be looked up: what is no id finds nothing. */
export const sentId = z.string().transform(asStoredText)

export const optionalText = z.string().nullish()

/** Nine digits always fit the database's integers. */
export const wholeNumber = z.int().min(0).max(999_999_999)

export const pageNumber = z.int().min(1).max(9_999_999).default(1)

export const ofJob = z.object({ job_id: sentId })
export const ofTrial = z.object({ trial_id: sentId })
export const ofExecution = ofTrial.extend({ execution_id: wholeNumber })
export const sequenceRange = z.object({ from: wholeNumber, to: wholeNumber })

export { trialFilter }

export const trialQuery = trialFilter.extend({ sort: z.enum(TRIAL_SORTS).nullish() })

export const answersQuery = trialFilter.extend({
  page: pageNumber,
  order: z.enum(TASK_ORDERS).nullish(),
  attempt: wholeNumber.nullish(),
})

/** A form that its operation checks, since that words each fault for the field that has it. */
export function form<Form extends object>(): z.ZodType<Form, Form> {
  return z.custom<Form>(isPlainObject, 'Expected an object')
}
