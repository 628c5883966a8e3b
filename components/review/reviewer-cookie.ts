import { preferenceCookie } from '@/components/shell/preference-cookie'

export const REVIEWER_COOKIE = 'trialbook-reviewer'

export function rememberReviewer(name: string): void {
  document.cookie = preferenceCookie(REVIEWER_COOKIE, name)
}

/** Empty where no name was given. */
export function rememberedReviewer(): string {
  const cookie = document.cookie.split('; ').find((each) => each.startsWith(`${REVIEWER_COOKIE}=`))
  return new URLSearchParams(cookie).get(REVIEWER_COOKIE) ?? ''
}
