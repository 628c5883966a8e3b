const MAX_NAME_CHARACTERS = 50
const SHORT_ID_LENGTH = 12

/** A file name without its ending that is safe on every system, such as `wordle-job_3f9a01c2`. */
export function exportName(name: string, id: string): string {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  const stem = [...words.join('-')].slice(0, MAX_NAME_CHARACTERS).join('')
  return [stem, id.slice(0, SHORT_ID_LENGTH)].filter(Boolean).join('-')
}
