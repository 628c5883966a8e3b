import { MIN_PASSWORD_LENGTH } from '@/lib/domain/team/rules'

export interface AccountField {
  name: string
  label: string
  type: 'text' | 'email' | 'password'
  autoComplete: string
  hint?: string
}

export const NAME: AccountField = {
  name: 'name',
  label: 'Your name',
  type: 'text',
  autoComplete: 'name',
  hint: 'Your reviews carry it. If you have graded here before, give the same name.',
}

export const EMAIL: AccountField = { name: 'email', label: 'Email', type: 'email', autoComplete: 'username' }

export const PASSWORD: AccountField = {
  name: 'password',
  label: 'Password',
  type: 'password',
  autoComplete: 'current-password',
}

export const NEW_PASSWORD: AccountField = {
  ...PASSWORD,
  label: 'New password',
  autoComplete: 'new-password',
  hint: `At least ${MIN_PASSWORD_LENGTH} characters.`,
}
