import { TrialbookError } from '../errors'

/** How many people an audit can ask to grade each Trial. */
export const MAX_REVIEWERS = 20

/** Names that differ only in case or spacing are one person's. Upper case comes first, so that ß matches SS. */
export function reviewerKey(name: string): string {
  return name.trim().replace(/\s+/g, ' ').toUpperCase().toLowerCase().normalize('NFC')
}

export function isSamePerson(one: string, other: string): boolean {
  return reviewerKey(one) === reviewerKey(other)
}

export function listReviewers(people: readonly { reviewer: string }[]): string {
  return people.map(({ reviewer }) => reviewer).join(', ')
}

/** Only where there is no sign-in does a caller say who they are. */
export function reviewerOf(signedName: string | null, named: string | undefined): string {
  if (signedName !== null && named !== undefined && !isSamePerson(signedName, named))
    throw new TrialbookError('forbidden', `You grade as ${signedName} there, and cannot grade as ${named}.`)
  const reviewer = signedName ?? named
  if (reviewer === undefined)
    throw new TrialbookError('invalid_input', 'This server has no sign-in, so give your name as "reviewer".')
  return reviewer.trim()
}
