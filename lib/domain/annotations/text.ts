/** Apart from the schemas, so that a page can use them without loading those. */
export const MAX_LABEL_LENGTH = 100
export const MAX_NOTE_LENGTH = 20_000

/** A label is one line, and names that differ only in spacing are one name. */
export function tidyLabel(name: string): string {
  return name.trim().replace(/\s+/g, ' ').normalize('NFC')
}
