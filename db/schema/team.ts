import { sql } from 'drizzle-orm'
import { index, pgTable, primaryKey, text } from 'drizzle-orm/pg-core'
import type { Role } from '@/lib/domain/team/access'
import { cleanText, instant } from '../columns'
import { users } from './accounts'

const createdAt = instant()
  .notNull()
  .default(sql`now()`)

/** The first project gets its row when sign-in is turned on, so its Jobs may be older than that. */
export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: cleanText().notNull(),
  created_at: createdAt,
})

const projectId = text()
  .notNull()
  .references(() => projects.id, { onDelete: 'cascade' })

const userId = text()
  .notNull()
  .references(() => users.id, { onDelete: 'cascade' })

export const members = pgTable(
  'members',
  { project_id: projectId, user_id: userId, role: text().$type<Role>().notNull(), created_at: createdAt },
  (table) => [
    primaryKey({ columns: [table.project_id, table.user_id] }),
    index('members_by_user').on(table.user_id),
  ],
)

/** A row goes when its link is used. */
export const invitations = pgTable('invitations', {
  /** The digest of the code in its link. */
  id: text().primaryKey(),
  project_id: projectId,
  role: text().$type<Role>().notNull(),
  /** Whom it is meant for, as a reminder. */
  note: cleanText().notNull(),
  /** Null for the link that the server prints. */
  created_by: text().references(() => users.id, { onDelete: 'cascade' }),
  expires_at: instant().notNull(),
})

export const tokens = pgTable('tokens', {
  /** The digest of the token. */
  id: text().primaryKey(),
  project_id: projectId,
  name: cleanText().notNull(),
  /** Its last characters, by which to know it again. */
  ending: text().notNull(),
  created_by: userId,
  created_at: createdAt,
  used_at: instant(),
})

/** In the database, so that a limit holds across servers. */
export const signInAttempts = pgTable('sign_in_attempts', {
  id: text().primaryKey(),
  /** A digest: people type passwords into the wrong field. */
  email: text().notNull(),
  address: cleanText().notNull(),
  created_at: createdAt,
})

/** What every server of one database must share, such as the key that signs cookies. */
export const secrets = pgTable('secrets', { name: text().primaryKey(), value: text().notNull() })

/** The writes that the pages sent of late, so that a repeat is answered and not done again, by whichever server. */
export const pageWrites = pgTable(
  'page_writes',
  {
    /** A digest of the project and of the key that the browser chose. */
    id: text().primaryKey(),
    /** Only an `open` write can still be withdrawn. */
    state: text().$type<'open' | 'committed' | 'withdrawn'>().notNull(),
    /** Encrypted with the browser's key, since it may be a new token. Null until the write is done. */
    answer: text(),
    created_at: createdAt,
  },
  (table) => [index('page_writes_by_age').on(table.created_at)],
)
