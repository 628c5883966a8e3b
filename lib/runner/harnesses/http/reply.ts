import { z } from 'zod'
import { toolCallSchema } from '@/lib/domain/trial/episode'
import { oneLine } from '@/lib/values/format'
import { parseJson } from '@/lib/values/json'
import { MAX_NESTING, nestsDeeperThan } from '@/lib/values/nesting'
import { reportedMessagesSchema } from '../../execution/reported-messages'
import { reportedUsageSchema } from '../../execution/reported-usage'
import { ExecutionFailure } from '../../failure'
import { describeIssues } from '../../load/issues'
import { withoutSecrets } from '../../models/keys'

const MAX_VERSION_LENGTH = 200
const MAX_QUOTE_LENGTH = 300

/** Most languages write null for a field that is not set, so null stands for absent. */
const replySchema = z
  .object({
    output: z.unknown().optional(),
    tool_calls: z.array(toolCallSchema).nullish(),
    messages: reportedMessagesSchema.nullish(),
    usage: reportedUsageSchema.nullish(),
    version: z.string().min(1).max(MAX_VERSION_LENGTH).nullish(),
    trace_id: z.string().nullish(),
  })
  .refine(({ output, tool_calls }) => output !== undefined || tool_calls?.length, 'it has no `output`')
export type ServiceReply = z.infer<typeof replySchema>

export function quote(body: string): string {
  return oneLine(withoutSecrets(body), MAX_QUOTE_LENGTH) || '(an empty body)'
}

export function readReply(body: string, label: string): ServiceReply {
  if (nestsDeeperThan(body, MAX_NESTING.file)) {
    const limit = `the limit of ${MAX_NESTING.file} levels`
    throw new ExecutionFailure('harness_failed', `${label} answered with JSON nested past ${limit}.`)
  }
  let json: unknown
  try {
    json = parseJson(body)
  } catch {
    throw new ExecutionFailure('harness_failed', `${label} did not answer in JSON: ${quote(body)}`)
  }
  const { data, error } = replySchema.safeParse(json)
  if (data) return data
  const problem = `${label} must answer { "output": … }, but ${describeIssues(error.issues)}`
  throw new ExecutionFailure('harness_failed', `${problem}\nIt answered: ${quote(body)}`)
}
