import { z } from 'zod'
import { TrialbookError } from '@/lib/domain/errors'

const MAX_ISSUES = 5

/** The first few problems, each with its place, such as `tasks[2].name`. One that recurs down a list is told once. */
export function describeIssues(issues: readonly z.core.$ZodIssue[]): string {
  const kinds = issues.map(({ path, message }) =>
    [...path.filter((key) => typeof key === 'string'), message].join(),
  )
  const shown = [...new Set(kinds)]
    .slice(0, MAX_ISSUES)
    .flatMap((kind) => issues[kinds.indexOf(kind)] ?? [])
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`)
  return shown.join('; ')
}

/** Says what to change, for mistakes that a type check would have caught. */
export function adviceFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input instanceof Promise) return 'is a Promise. Put `await` before it'
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined
  const unknown = issue.keys.map((key) => `"${key}"`).join(', ')
  return `Unrecognized key: ${unknown} (the keys are ${Object.keys(issue.inst.shape).join(', ')})`
}

/** Refuses what an eval's author gave to `subject`, unless it fits. */
export function assertShape(schema: z.ZodType, value: unknown, subject: string): void {
  const { error } = schema.safeParse(value, { error: adviceFor })
  if (error) throw new TrialbookError('invalid_input', `${subject}: ${describeIssues(error.issues)}`)
}
