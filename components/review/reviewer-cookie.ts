import { preferenceCookie } from '@/components/shell/preference-cookie'

export const REVIEWER_COOKIE = 'trialbook-reviewer'

export function rememberReviewer(name: string): void {
  document.cookie = preferenceCookie(REVIEWER_COOKIE, name)
}
