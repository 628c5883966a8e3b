import { randomUUID } from 'node:crypto'
import { eq, lt, sql } from 'drizzle-orm'
import { signInAttempts } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { SIGN_IN_LIMITS } from '@/lib/domain/team/rules'
import type { Store } from '../store'
import { idOfSecret } from './secrets'

const { windowMinutes, perAccount, perAddress } = SIGN_IN_LIMITS

/** An attempt counts as failed until it succeeds, so that guesses sent together meet the limit too. */
export async function withinSignInLimit<Result>(
  { db }: Store,
  who: { email: string; address: string },
  checkPassword: () => Promise<Result>,
): Promise<Result> {
  const attempt = { id: randomUUID(), email: idOfSecret(who.email), address: who.address }
  await db
    .delete(signInAttempts)
    .where(lt(signInAttempts.created_at, sql`now() - make_interval(mins => ${windowMinutes})`))
  await db.insert(signInAttempts).values(attempt)
  const forget = (): Promise<unknown> => db.delete(signInAttempts).where(eq(signInAttempts.id, attempt.id))
  if (
    (await db.$count(signInAttempts, eq(signInAttempts.email, attempt.email))) > perAccount ||
    (await db.$count(signInAttempts, eq(signInAttempts.address, attempt.address))) > perAddress
  ) {
    await forget()
    throw new TrialbookError(
      'rate_limited',
      `Too many wrong passwords. Try again in ${windowMinutes} minutes.`,
    )
  }
  const result = await checkPassword()
  await forget()
  return result
}

export async function forgetFailedSignIns({ db }: Store, email: string): Promise<void> {
  await db.delete(signInAttempts).where(eq(signInAttempts.email, idOfSecret(email)))
}
