import { z } from 'zod'

const MAX_ISSUES = 5

/** The first few problems, each with its place, such as `tasks[2].name`. */
export function describeIssues(issues: readonly z.core.$ZodIssue[]): string {
  const shown = issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
  if (issues.length > MAX_ISSUES) shown.push(`and ${issues.length - MAX_ISSUES} more`)
  return shown.join('; ')
}

/** Says what to change, for the slips that a type check would have caught. */
export function adviceFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input instanceof Promise) return 'is a Promise. Put `await` before it'
  if (issue.code !== 'unrecognized_keys' || !(issue.inst instanceof z.ZodObject)) return undefined
  const unknown = issue.keys.map((key) => `"${key}"`).join(', ')
  return `Unrecognized key: ${unknown} (the keys are ${Object.keys(issue.inst.shape).join(', ')})`
}
