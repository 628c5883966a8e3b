import type { Observation } from './environment'
import { fitsClues, type Row } from './rules'
import { bestGuess } from './solver'
import { WORDS } from './words'

export interface Move {
  word: string
  thought: string
}

/** A stand-in for a language model. `game` counts its games, so that two attempts at a Task open differently. */
export interface Player {
  delayMs: number
  move(observation: Observation, game: number): Move
}

const OPENERS = ['crane', 'house', 'pilot', 'medal', 'storm', 'jolly', 'vivid']

function opening(game: number, repertoire: number): Move {
  return { word: OPENERS[game % repertoire] ?? 'crane', thought: 'There are no clues yet, so I will open.' }
}

function wordsThatFit(clues: readonly Row[], board: readonly Row[]): string[] {
  return WORDS.filter((word) => fitsClues(word, clues) && !board.some((row) => row.word === word))
}

/** Remembers only its latest clues, and takes the first word that fits them. */
function forgetfulMove(board: readonly Row[], memory: number): Move {
  const [word = 'about'] = wordsThatFit(board.slice(-memory), board)
  return { word, thought: `${word.toUpperCase()} fits what I remember of the clues.` }
}

export const PLAYERS: Record<string, Player> = {
  'sim-large': {
    delayMs: 750,
    move({ board }, game) {
      if (board.length === 0) return opening(game, 3)
      const candidates = wordsThatFit(board, board)
      const word = bestGuess(candidates) ?? 'about'
      return {
        word,
        thought: `Words that fit every clue: ${candidates.length}. I will try ${word.toUpperCase()}.`,
      }
    },
  },
  'sim-medium': {
    delayMs: 400,
    move: ({ board }, game) => (board.length === 0 ? opening(game, 5) : forgetfulMove(board, 2)),
  },
  'sim-small': {
    delayMs: 180,
    move({ board }, game) {
      if (board.length === 0) return opening(game, 7)
      const { word, thought } = forgetfulMove(board, 1)
      // After its worst opener it cannot count letters, and insists on a plural until its turns run out.
      if (board[0]?.word === 'vivid') return { word: `${word}s`, thought: 'It could be a plural.' }
      return { word, thought }
    },
  },
}
