export const WORD_LENGTH = 5
export const MAX_GUESSES = 6

export type Mark = 'correct' | 'present' | 'absent'

export interface Row {
  word: string
  marks: Mark[]
}

/** Each letter of the secret answers for one letter of the guess, and exact matches come first. */
export function markGuess(word: string, secret: string): Mark[] {
  const unmatched = [...secret].filter((letter, place) => letter !== word[place])
  return [...word].map((letter, place) => {
    if (letter === secret[place]) return 'correct'
    if (!unmatched.includes(letter)) return 'absent'
    unmatched.splice(unmatched.indexOf(letter), 1)
    return 'present'
  })
}

/** Whether a word could still be the secret. */
export function fitsClues(word: string, board: readonly Row[]): boolean {
  return board.every((row) => markGuess(row.word, word).join() === row.marks.join())
}

export function isSolved(board: readonly Row[]): boolean {
  return board.some((row) => row.marks.every((mark) => mark === 'correct'))
}
