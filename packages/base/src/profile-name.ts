/** The names that Hermes allows for a profile. */
export const PROFILE_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;
