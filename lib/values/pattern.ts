/** `*` stands for any text and `?` for one character. All else, slashes and brackets included, stands for itself. */
export function patternToRegExp(pattern: string): RegExp {
  const source = pattern
    .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*')
  return new RegExp(`^${source}$`, 'su')
}
