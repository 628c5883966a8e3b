import { eq } from 'drizzle-orm'
import { verifications } from '@/db/schema'
import type { Store } from '../store'

/** better-auth ends only the link that was used, so a mislaid one could set the password once more. */
export async function revokeResetLinks({ db }: Store, userId: string): Promise<void> {
  await db.delete(verifications).where(eq(verifications.value, userId))
}
