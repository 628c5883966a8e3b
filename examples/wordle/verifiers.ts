import type { CodeCheck, HumanVerifier } from 'trialbook'
import type { Game } from './environment'
import { fitsClues, isSolved, MAX_GUESSES } from './rules'

export const gameResult: CodeCheck<unknown, string, Game> = {
  name: 'game-result',
  weight: 3,
  // Solving is worth more than the other criteria together, so exactly the games that were won pass.
  minimum: 0.6,
  criteria: [
    { name: 'solved', description: 'Found the secret word', weight: 3 },
    {
      name: 'guesses_spared',
      description: 'Guesses left after the winning one',
      range: [0, MAX_GUESSES - 1],
    },
    { name: 'used_clues', description: 'Share of guesses that fitted every earlier clue' },
  ],
  check({ state: { secret, board }, episode }) {
    const solved = isSolved(board)
    const careless = board.filter((row, index) => !fitsClues(row.word, board.slice(0, index)))
    const lastStep = episode.findLast((record) => record.kind === 'environment.step')
    return {
      scores: {
        solved,
        guesses_spared: solved ? MAX_GUESSES - board.length : 0,
        used_clues: board.length > 0 ? 1 - careless.length / board.length : 0,
      },
      evidence: [
        `Guessed: ${board.map(({ word }) => word.toUpperCase()).join(', ') || 'nothing'}`,
        ...careless.map(({ word }) => `${word.toUpperCase()} had been ruled out by an earlier clue`),
      ],
      citations: lastStep ? [lastStep.sequence] : [],
      feedback: solved
        ? `Found ${secret.toUpperCase()} on guess ${board.length}.`
        : `Missed ${secret.toUpperCase()}, having used ${board.length} of ${MAX_GUESSES} guesses.`,
    }
  },
}

export const strategy: HumanVerifier = {
  name: 'strategy',
  onlyTagged: 'reviewed',
  human: 'Read the guesses in order, and judge the play rather than the luck.',
  criteria: [
    {
      name: 'sound_play',
      description: 'Each guess made good use of what was known: 1 is aimless, 5 is expert',
      range: [1, 5],
    },
  ],
}
