import { sql } from 'drizzle-orm'
import { boolean, index, pgTable, text, timestamp, uniqueIndex } from 'drizzle-orm/pg-core'

// These tables are better-auth's. It reads them by these property names, and wants dates as Dates.

const moment = (name: string): ReturnType<typeof timestamp<string, 'date'>> =>
  timestamp(name, { withTimezone: true, mode: 'date' })

const common = {
  id: text().primaryKey(),
  createdAt: moment('created_at').notNull(),
  updatedAt: moment('updated_at').notNull(),
}

export const users = pgTable(
  'users',
  {
    ...common,
    name: text().notNull(),
    email: text().notNull().unique(),
    emailVerified: boolean('email_verified').notNull(),
    image: text(),
  },
  // Reviews go by their reviewer's name.
  (table) => [uniqueIndex('users_by_name').on(sql`lower(${table.name})`)],
)

const userId = text('user_id')
  .notNull()
  .references(() => users.id, { onDelete: 'cascade' })

export const sessions = pgTable(
  'sessions',
  {
    ...common,
    userId,
    token: text().notNull().unique(),
    expiresAt: moment('expires_at').notNull(),
    ipAddress: text('ip_address'),
    userAgent: text('user_agent'),
  },
  (table) => [index('sessions_by_user').on(table.userId)],
)

export const accounts = pgTable(
  'accounts',
  {
    ...common,
    userId,
    accountId: text('account_id').notNull(),
    providerId: text('provider_id').notNull(),
    /** A scrypt hash. */
    password: text(),
    accessToken: text('access_token'),
    refreshToken: text('refresh_token'),
    idToken: text('id_token'),
    accessTokenExpiresAt: moment('access_token_expires_at'),
    refreshTokenExpiresAt: moment('refresh_token_expires_at'),
    scope: text(),
  },
  (table) => [index('accounts_by_user').on(table.userId)],
)

export const verifications = pgTable(
  'verifications',
  {
    ...common,
    identifier: text().notNull(),
    value: text().notNull(),
    expiresAt: moment('expires_at').notNull(),
  },
  (table) => [index('verifications_by_identifier').on(table.identifier)],
)
