export const MIN_PASSWORD_LENGTH = 10
export const MAX_PASSWORD_LENGTH = 128
export const MAX_LABEL_LENGTH = 100

export const INVITATION_DAYS = 7
export const SESSION_DAYS = 30
export const RESET_LINK_HOURS = 24

/** How many sign-ins may fail within the window. */
export const SIGN_IN_LIMITS = { windowMinutes: 15, perAccount: 10, perAddress: 50 }
