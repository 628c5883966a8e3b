import { TrialbookError } from '@/lib/domain/errors'

const MAX_UPLOAD_GB = 2
export const MAX_UPLOAD_BYTES = MAX_UPLOAD_GB * 1e9

export function uploadTooLarge(name: string): TrialbookError {
  const message = `${name}: it is over the limit of ${MAX_UPLOAD_GB} GB for an upload. Use \`npx trialbook import\` instead.`
  return new TrialbookError('invalid_input', message)
}
