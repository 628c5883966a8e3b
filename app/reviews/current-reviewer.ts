import { cookies } from 'next/headers'
import { currentCaller } from '@/app/_lib/authorize'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'

/** The account's name or, without sign-in, the name that was given in this browser. */
export async function currentReviewer(): Promise<string | null> {
  const person = (await currentCaller())?.person
  if (person) return person.name
  return (await cookies()).get(REVIEWER_COOKIE)?.value || null
}
