import { randomBytes } from 'node:crypto'
import { eq } from 'drizzle-orm'
import { secrets } from '@/db/schema'
import { digestOfBytes, hexOfDigest } from '@/lib/values/hash'
import type { Store } from '../store'

export function newSecret(): string {
  return randomBytes(24).toString('hex')
}

/** What is stored in a secret's place. Ours are long and random, so a fast hash is enough. */
export function idOfSecret(secret: string): string {
  return hexOfDigest(digestOfBytes(secret))
}

/** Made by the first server that asks. */
export async function sharedSecret({ db }: Store, name: string): Promise<string> {
  await db.insert(secrets).values({ name, value: newSecret() }).onConflictDoNothing()
  const [row] = await db.select().from(secrets).where(eq(secrets.name, name))
  return row!.value
}
