import { cookies } from 'next/headers'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'

/** The name that was given in this browser. */
export async function currentReviewer(): Promise<string | null> {
  return (await cookies()).get(REVIEWER_COOKIE)?.value || null
}
