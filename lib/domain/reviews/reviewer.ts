/** How many people an audit can ask to grade each Trial. */
export const MAX_REVIEWERS = 20

/** Names that differ only in case or spacing are one person's. Upper case comes first, so that ß meets SS. */
export function reviewerKey(name: string): string {
  return name.trim().replace(/\s+/g, ' ').toUpperCase().toLowerCase().normalize('NFC')
}

export function isSamePerson(one: string, other: string): boolean {
  return reviewerKey(one) === reviewerKey(other)
}

export function listReviewers(people: readonly { reviewer: string }[]): string {
  return people.map(({ reviewer }) => reviewer).join(', ')
}
