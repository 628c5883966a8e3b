import { defineEnvironment, type GivenTask, z } from 'trialbook'
import { isSolved, markGuess, MAX_GUESSES, type Row, WORD_LENGTH } from './rules'

/** The hidden state. Verifiers see it once the game is over; the Agent never does. */
export interface Game {
  secret: string
  board: Row[]
}

/** All that the Agent is shown. */
export interface Observation {
  message: string
  board: Row[]
}

function statusOf({ board }: Game): string {
  if (isSolved(board)) return `Solved on guess ${board.length}.`
  return board.length < MAX_GUESSES ? `Guesses left: ${MAX_GUESSES - board.length}.` : 'Out of guesses.'
}

export const wordle = defineEnvironment({
  instructions:
    `Play Wordle. Find the secret ${WORD_LENGTH}-letter English word in at most ${MAX_GUESSES} guesses, ` +
    'with one call of the guess tool per turn. Each letter of a guess is marked "correct" (right place), ' +
    '"present" (in the word, but elsewhere) or "absent".',

  // A refused guess costs a turn but not a guess, so there are two turns to spare.
  limits: { turns: MAX_GUESSES + 2, seconds: 300 },

  setup: (task: GivenTask<unknown, string>): Game => ({ secret: task.expected, board: [] }),

  reset: (game): { observation: Observation } => ({ observation: { message: statusOf(game), board: [] } }),

  actions: {
    guess: {
      description: 'Guess the secret word.',
      arguments: z.object({ word: z.string().describe(`A word of ${WORD_LENGTH} letters`) }),
      run(args, game) {
        const { secret, board } = game
        const word = args.word.trim().toLowerCase()
        if (word.length !== WORD_LENGTH || /[^a-z]/.test(word)) {
          const message = `Refused: "${word}" is not a word of ${WORD_LENGTH} letters.`
          return { observation: { message, board }, reward: -0.1, info: { refused: true } }
        }
        board.push({ word, marks: markGuess(word, secret) })
        return {
          observation: { message: statusOf(game), board },
          reward: word === secret ? 1 : 0,
          terminated: word === secret || board.length === MAX_GUESSES,
          info: { guesses_used: board.length },
        }
      },
    },
  },

  view: (game) => ({
    kind: 'marks-grid',
    rows: game.board.map(({ word, marks }) => ({ letters: word, marks })),
    columns: WORD_LENGTH,
    max_rows: MAX_GUESSES,
    status: statusOf(game),
  }),
})
