import { drizzleAdapter } from 'better-auth/adapters/drizzle'
import { betterAuth } from 'better-auth/minimal'
import type { Auth as BetterAuth, BetterAuthOptions } from 'better-auth'
import { accounts, sessions, users, verifications } from '@/db/schema'
import {
  MAX_PASSWORD_LENGTH,
  MIN_PASSWORD_LENGTH,
  RESET_LINK_HOURS,
  SESSION_DAYS,
} from '@/lib/domain/team/rules'
import type { Store } from '@/lib/store/store'
import { revokeResetLinks } from '@/lib/store/team/reset-links'
import { forgetFailedSignIns } from '@/lib/store/team/sign-in-limit'

const HOUR_SECONDS = 60 * 60

export interface AuthSettings {
  /** Signs the cookies. */
  secret: string
  /** Cookies are marked secure where it is https. */
  origin: string
  /** There is no mail server, so a reset code is handed over here. */
  onResetCode?: (code: string) => void
}

export type Auth = BetterAuth

/** Only its functions are called. None of its routes is served, so there is no way to sign up uninvited. */
export function createAuth(store: Store, { secret, origin, onResetCode }: AuthSettings): Auth {
  const schema = { user: users, session: sessions, account: accounts, verification: verifications }
  return betterAuth<BetterAuthOptions>({
    // Given as `secret`, it would yield to BETTER_AUTH_SECRETS in the environment.
    secrets: [{ version: 1, value: secret }],
    baseURL: origin,
    database: drizzleAdapter(store.db, { provider: 'pg', schema }),
    emailAndPassword: {
      enabled: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
      resetPasswordTokenExpiresIn: RESET_LINK_HOURS * HOUR_SECONDS,
      revokeSessionsOnPasswordReset: true,
      sendResetPassword: async ({ token }) => onResetCode?.(token),
      onPasswordReset: async ({ user }) => {
        await revokeResetLinks(store, user.id)
        await forgetFailedSignIns(store, user.email)
      },
    },
    // A page cannot renew a cookie while it renders, so a session has a fixed life.
    session: { expiresIn: SESSION_DAYS * 24 * HOUR_SECONDS, disableSessionRefresh: true },
    verification: { storeIdentifier: 'hashed' },
    advanced: { cookiePrefix: 'trialbook', useSecureCookies: origin.startsWith('https:') },
    telemetry: { enabled: false },
    logger: { disabled: true },
  })
}
